"""Who speaks for whom at a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from graph.access.viewer import Viewer
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_name
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.contexts.naming import entities_of
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.committing import write_canon
from graph.ids import is_entity_id
from graph.inputs import Input, Label, Title
from graph.library.traits import EntityKind
from graph.store.database import Database, Store
from graph.stories.writing import MOST_CHARACTERS
from nlp.names import name_key
from nlp.readers.utterances import voice_of
from nlp.table_talk.remarks import Table

# For each speaker, the id of their character, or None for the GM.
SpeakerMap = dict[str, str | None]


class Role(Input):
    speaker: Label
    character: Title
    aliases: Annotated[list[Title], Field(max_length=20)] | None = None

    @property
    def is_gm(self) -> bool:
        return voice_of(self.character) == "GM"


Roles = Annotated[list[Role], Field(max_length=MOST_CHARACTERS)]


@dataclass(frozen=True)
class Seating:
    """A map, as it stands in canon today."""

    # By the key of each speaker's name, and of each name of their character. None is the GM.
    seats: Mapping[str, Entity | None]
    table: Table

    @classmethod
    def of(cls, database: Database, view: View, speakers: SpeakerMap, unmapped: Sequence[str] = ()) -> "Seating":
        found = entities_of(database, view, speakers.values())
        names = {name: each for each in found.values() for name in (each.name, *each.aliases)}
        own = {name: found.get(uid or "") for name, uid in speakers.items() if uid is None or uid in found}
        players = [each for each in speakers if not voice_of(each) or "(" in each]
        return cls({name_key(name): each for name, each in (names | own).items()}, Table(players, names, unmapped))

    @property
    def party(self) -> list[str]:
        return list(dict.fromkeys(each.uid for each in self.seats.values() if each))


def mapped(store: Store, viewer: Viewer, view: View, before: SpeakerMap, roles: Sequence[Role]) -> SpeakerMap:
    """Characters and aliases that canon lacks are committed first. The players' own characters are no secret."""
    keys = [name_key(each.speaker) for each in roles]
    for at, role in enumerate(roles):
        if not keys[at] or keys[at] in keys[:at]:
            why = "is in the map twice" if keys[at] else "is no name"
            raise refusal(ErrorCode.INVALID, f"The speaker {quoted(role.speaker)} {why}.", "input", "speakers", at)
    played = [each for each in roles if not each.is_gm]
    found = [_character(store, view, each) for each in played]
    changes = [change for role, entity in zip(played, found, strict=True) if (change := _lacking(role, entity))]
    if changes:
        commit = write_canon(store, viewer, view.universe, "Seat the players' characters", changes).commit
        view = View.present(view.universe, commit.number, view.clock) if commit else view
    mentions = [entity.uid if entity else role.character for role, entity in zip(played, found, strict=True)]
    bound = bind(store, view, mentions, EntityKind.CHARACTER, "input", "speakers")
    ids = {role.speaker: entity.uid for role, entity in zip(played, bound, strict=True)}
    kept = {name: uid for name, uid in before.items() if name_key(name) not in keys}
    speakers = kept | {each.speaker: ids.get(each.speaker) for each in roles}
    if len(speakers) > MOST_CHARACTERS:
        raise refusal(ErrorCode.TOO_LARGE, f"A game has at most {MOST_CHARACTERS} speakers.", "input", "speakers")
    return speakers


def _character(database: Database, view: View, role: Role) -> Entity | None:
    """The one that has its name or, failing that, one of its aliases."""
    names = [role.character, *(role.aliases or ())]
    held = entities_by_name(database, [(view, name_key(each)) for each in names])
    mention = next((name for name, its in zip(names, held, strict=True) if its or is_entity_id(name)), None)
    return bind(database, view, [mention], EntityKind.CHARACTER, "input", "speakers")[0] if mention else None


def _lacking(role: Role, entity: Entity | None) -> dict[str, Any] | None:
    details: dict[str, Any] = {"visibility": "PUBLIC"}
    if entity is None:
        made = {"kind": EntityKind.CHARACTER.value, "name": role.character, "aliases": role.aliases}
        return {"createEntity": made | {"details": details}}
    names = [each for each in (role.character, *(role.aliases or ())) if not is_entity_id(each)]
    if entity.audience.secret:
        details = {"visibility": "SECRET", "knownTo": sorted({entity.uid, *entity.audience.characters})}
    new = [each for each in names if not entity.called(name_key(each))]
    return {"editEntity": {"entity": entity.uid, "addAliases": new, "details": details}} if new else None
