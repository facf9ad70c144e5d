"""What a prompt may say of canon. An answer can repeat its prompt, so that is what all the text's readers know."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from cypher.statements import statement
from graph.canon.audience import NOBODY, Audience
from graph.canon.claim_reads import ClaimList, claim_pages
from graph.canon.claims import Claim, ClaimKind, Context, Name
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.canon.wording import sentence
from graph.ids import is_entity_id
from graph.paging import Page
from graph.store.database import Database
from nlp.names import name_key
from nlp.tracking.phrases import name_parts, possible_names
from nlp.tracking.values import Briefing, KnownClaim, KnownEntity, Message, Window

_NAMES_AT_HAND = statement("queries/tracker/names_at_hand")

_MOST_ENTITIES = 40
# Of those, how many have their claims looked up.
_MOST_DESCRIBED = 12
_CLAIMS = (
    ((ClaimKind.STATE, ClaimKind.PLACEMENT, ClaimKind.RELATIONSHIP), Page(8)),
    ((ClaimKind.FACT, ClaimKind.CONTEXT), Page(4)),
)


@dataclass(frozen=True)
class Readership:
    """Those who know a text, and the world as they have it."""

    audience: Audience
    # For several characters, it is what any of them knows. `knows` narrows it to what each does.
    view: View

    @classmethod
    def of(cls, whole: View, audience: Audience) -> "Readership":
        if audience == NOBODY:
            return cls(audience, whole)
        return cls(audience, replace(whole, sees_all=False, knowers=tuple(sorted(audience.characters))))

    def knows(self, claim: Claim) -> bool:
        return claim.audience_at(self.view.heard).covers(self.audience)

    def names(self, entity: Entity) -> list[Name]:
        return [name for name in entity.names_in_use if self.knows(name)]


def brief(database: Database, readers: Readership, present: Sequence[str], window: Window) -> Briefing:
    speakers = list(dict.fromkeys(each.speaker for each in window.messages if each.speaker))
    by_id, by_name = [each for each in speakers if is_entity_id(each)], [s for s in speakers if not is_entity_id(s)]
    text = "\n".join([*by_name, *(each.text for each in window.messages)])
    named = _named_in(database, readers, text, by_name)
    there = [*by_id, *present]
    found = _entities(database, readers, [*there, *list(named)[: _MOST_ENTITIES * 2]])
    # To show an entity for a name that is not known to all would tell whose name it is.
    at_hand = {
        entity.uid: entity
        for uid, entity in found.items()
        if uid in there or any(name.key in named[uid] for name in readers.names(entity))
    }
    entities = list(at_hand.values())[:_MOST_ENTITIES]
    meant = {each: found.get(each) or _the_one_called(readers, entities, each) for each in speakers}

    def known(entity: Entity) -> KnownEntity:
        name, *aliases = dict.fromkeys(str(each.text) for each in readers.names(entity))
        speaks_as = tuple(speaker for speaker, its in meant.items() if its and its.uid == entity.uid)
        return KnownEntity(entity.uid, entity.kind, name, tuple(aliases), speaks_as)

    return Briefing(list(map(known, entities)), _claims(database, readers, entities[:_MOST_DESCRIBED]))


def with_known_speakers(database: Database, readers: Readership, messages: Sequence[Message]) -> list[Message]:
    """A turn's speaker by the id that it has today, or as nobody if the readers do not know who it is."""
    ids = {each.speaker for each in messages if each.speaker and is_entity_id(each.speaker)}
    known = {uid: entity.uid for uid, entity in _entities(database, readers, ids).items()}
    return [replace(each, speaker=known.get(str(each.speaker))) if each.speaker in ids else each for each in messages]


def _named_in(database: Database, readers: Readership, text: str, speakers: Sequence[str]) -> dict[str, set[str]]:
    """The keys by which each entity was found: speakers first, then the most mentioned, then partial matches."""
    keys = possible_names(text)
    keys.update(dict.fromkeys(map(name_key, speakers), len(text)))
    parts = [{"key": f"{part} ", "backwards": f"{part[::-1]} "} for part in name_parts(text)]
    rows = database.run(_NAMES_AT_HAND, ask=readers.view.ask(), keys=list(keys), parts=parts)
    named: dict[str, set[str]] = {}
    for row in sorted(rows, key=lambda row: (-keys[row["key"]], row["key"], row["uid"])):
        named.setdefault(row["uid"], set()).add(row["key"])
    return named


def _entities(database: Database, readers: Readership, uids: Iterable[str]) -> dict[str, Entity]:
    asked = list(dict.fromkeys(uids))
    found = zip(asked, entities_by_id(database, [(readers.view, uid) for uid in asked]), strict=True)
    return {uid: entity for uid, entity in found if entity and readers.names(entity)}


def _the_one_called(readers: Readership, entities: Sequence[Entity], speaker: str) -> Entity | None:
    called = [each for each in entities if any(name.key == name_key(speaker) for name in readers.names(each))]
    return called[0] if len(called) == 1 else None


def _claims(database: Database, readers: Readership, entities: Sequence[Entity]) -> list[KnownClaim]:
    """The newest of each entity in turn, so that a hub does not take all the room."""
    asks = [(ClaimList(readers.view, each.uid, kinds), page) for each in entities for kinds, page in _CLAIMS]
    rounds = zip_longest(*(page.items for page in claim_pages(database, asks)))
    claims = {each.claim.uid: each.claim for turn in rounds for each in turn if each and readers.knows(each.claim)}
    referred = _entities(database, readers, (uid for claim in claims.values() for uid in claim.entities))
    names = {uid: str(readers.names(entity)[0].text) for uid, entity in referred.items()}

    def worded(claim: Claim) -> KnownClaim:
        text, subject = sentence(claim, names.__getitem__), names.get(str(claim.subject), "")
        return KnownClaim(claim.uid, text if subject in text else f"{subject}: {text}", isinstance(claim, Context))

    return [worded(claim) for claim in claims.values() if names.keys() >= set(claim.entities)]
