"""Whether an entity is of the sort that a question asks for: "which factions", "how many taverns"."""

from collections.abc import Sequence

from graph.canon.entity import Entity
from graph.library.traits import EntityKind
from nlp.questions.words import content, content_of

_KINDS = {
    EntityKind.CHARACTER: content_of("character people person folk"),
    EntityKind.LOCATION: content_of("location place area territory land"),
    EntityKind.FACTION: content_of("faction group organisation organization side"),
    EntityKind.ITEM: content_of("item thing object"),
    EntityKind.CONCEPT: content_of("concept idea"),
}


def type_of(entity: Entity) -> str | None:
    return getattr(entity.record, f"{entity.kind.lower()}_type", None)


def is_a(entity: Entity, noun: Sequence[str]) -> bool:
    """Anything is, where no sort is asked for."""
    asked = content(noun)
    role = getattr(entity.record, "role", None)
    return asked <= _KINDS[EntityKind(entity.kind)] | content_of(f"{type_of(entity) or ''} {role or ''}")
