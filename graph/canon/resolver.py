"""The one place that decides what a mention means."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from graph.canon.entity import Entity
from graph.errors import ErrorCode, Problem, listed, quoted
from graph.ids import is_entity_id
from graph.inputs import LONGEST_NAME
from graph.library.traits import EntityKind, a_kind
from nlp.names import is_deixis, is_malformed, is_proper_name, is_voice, matches_in_prose, name_key


class Reason(StrEnum):
    BOUND = "BOUND"
    DEIXIS_BOUND = "DEIXIS_BOUND"
    NEW = "NEW"
    AMBIGUOUS = "AMBIGUOUS"
    KIND_MISMATCH = "KIND_MISMATCH"
    VOICE = "VOICE"
    MALFORMED = "MALFORMED"
    NOT_A_PROPER_NAME = "NOT_A_PROPER_NAME"


class Channel(StrEnum):
    """Where a mention comes from: a title, link or table cell; prose; or a narrator's prose."""

    EXACT = "EXACT"
    PROSE = "PROSE"
    NARRATION = "NARRATION"


@dataclass(frozen=True)
class Scene:
    """What surrounds a mention, by entity id."""

    channel: Channel = Channel.EXACT
    protagonist: str | None = None
    at_hand: tuple[str, ...] = ()

    @property
    def entities(self) -> list[str]:
        return [uid for uid in (self.protagonist, *self.at_hand) if uid]


NO_SCENE = Scene()


class Roster(Protocol):
    """The entities of one view, looked up by index."""

    def with_id(self, uid: str) -> Entity | None: ...

    def named(self, key: str) -> list[Entity]: ...


@dataclass(frozen=True)
class Resolution:
    reason: Reason
    entity: Entity | None = None
    candidates: tuple[Entity, ...] = ()


def is_lookup(mention: str) -> bool:
    """Whether a mention is to be looked up as a name."""
    return len(mention) <= LONGEST_NAME and not (is_entity_id(mention) or is_malformed(mention))


def resolve(mention: str, roster: Roster, kind: str | None = None, scene: Scene = NO_SCENE) -> Resolution:
    if is_entity_id(mention):
        entity = roster.with_id(mention)
        return choose([entity], kind) if entity else Resolution(Reason.NEW)
    if not is_lookup(mention):
        return Resolution(Reason.MALFORMED)
    if is_voice(mention):
        return Resolution(Reason.VOICE)
    if is_deixis(mention):
        protagonist = roster.with_id(scene.protagonist) if scene.protagonist else None
        if protagonist is None:
            return Resolution(Reason.VOICE)
        return (
            Resolution(Reason.DEIXIS_BOUND, protagonist)
            if kind in (None, protagonist.kind)
            else choose([protagonist], kind)
        )
    if matches := roster.named(name_key(mention)) or _at_hand(mention, roster, scene):
        return choose(matches, kind)
    if mints_a_stub(kind, scene) and not is_proper_name(mention):
        return Resolution(Reason.NOT_A_PROPER_NAME)
    return Resolution(Reason.NEW)


def mints_a_stub(kind: str | None, scene: Scene) -> bool:
    return scene.channel is Channel.NARRATION and kind in (EntityKind.CHARACTER, EntityKind.LOCATION)


def _at_hand(mention: str, roster: Roster, scene: Scene) -> list[Entity]:
    if scene.channel is Channel.EXACT:
        return []
    present = {entity.uid: entity for uid in scene.entities if (entity := roster.with_id(uid))}
    return [
        entity
        for entity in present.values()
        if any(matches_in_prose(mention, str(name.text)) for name in entity.names_in_use)
    ]


def choose(matches: Sequence[Entity], kind: str | None) -> Resolution:
    ordered = sorted(matches, key=lambda entity: (entity.names[0].sort, entity.names[0].order))
    fitting = [entity for entity in ordered if kind in (None, entity.kind)]
    if len(fitting) == 1:
        return Resolution(Reason.BOUND, fitting[0])
    return Resolution(Reason.AMBIGUOUS if fitting else Reason.KIND_MISMATCH, candidates=tuple(fitting or ordered))


def why_unbound(mention: str, resolution: Resolution, kind: str | None = None) -> Problem:
    """The problem with a mention that had to bind and did not."""
    said, candidates = quoted(mention), resolution.candidates
    match resolution.reason:
        case Reason.MALFORMED:
            cause = "is too long" if len(mention) > LONGEST_NAME else "has no letter or digit, or is a stray path"
            return Problem(ErrorCode.INVALID, f"{said} is not a name: it {cause}.")
        case Reason.VOICE:
            cause = "needs a scene with a protagonist" if is_deixis(mention) else "is a narrating voice"
            return Problem(ErrorCode.UNKNOWN_ENTITY, f"{said} {cause}, and names no entity.")
        case Reason.AMBIGUOUS:
            options = listed(f"{each.name} ({each.kind.lower()}, {each.uid})" for each in candidates)
            return Problem(ErrorCode.AMBIGUOUS_ENTITY, f"{said} matches several entities: {options}. Use an id.")
        case Reason.KIND_MISMATCH:
            return Problem(ErrorCode.KIND_MISMATCH, f"{said} is {a_kind(candidates[0].kind)}, not {a_kind(str(kind))}.")
        case Reason.NOT_A_PROPER_NAME:
            message = f"{said} is not a proper name, so narration cannot make {a_kind(str(kind))} of it."
            return Problem(ErrorCode.UNKNOWN_ENTITY, message)
    if is_entity_id(mention):
        return Problem(ErrorCode.UNKNOWN_ENTITY, f"No entity in this universe has the id {mention}.")
    hint = f" Nearest: {listed(each.name for each in candidates)}." if candidates else ""
    return Problem(ErrorCode.UNKNOWN_ENTITY, f"No entity is called {said}.{hint}")
