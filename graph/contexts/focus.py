"""The entities that a context is about, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph.canon.entity import Entity
from graph.canon.entity_reads import EntityList, entity_pages
from graph.canon.tree import ancestries
from graph.canon.view import View
from graph.contexts.naming import entities_of, named_in
from graph.contexts.situation import Situation
from graph.contexts.values import Cut, CutReason, Entry, Part, Reason, Remarks, Section, Why
from graph.library.traits import EntityKind
from graph.paging import Page
from graph.store.database import Database
from nlp.prompts.quoting import in_quotes, inert

MOST = {Reason.CAST: 16, Reason.NAMED: 12, Reason.SURROUNDING: 4, Reason.NEARBY: 12}
_AT_HAND = (Reason.CHARACTER, Reason.PLACE, Reason.CAST)


@dataclass(frozen=True)
class Focus:
    entity: Entity
    why: Why

    @property
    def is_at_hand(self) -> bool:
        return self.why.reason in _AT_HAND

    @property
    def is_main(self) -> bool:
        """Of the others, only a description, a place and states are read."""
        return self.is_at_hand or self.why.reason is Reason.NAMED


def focus_of(database: Database, situation: Situation, depth: int, remarks: Remarks) -> dict[str, Focus]:
    """By id, in the order of the text. `depth` is how many of the last messages may name an entity."""
    view, scene = situation.view, situation.staged.scene if situation.staged else None
    participants = scene.participants if scene else []
    known = entities_of(database, view, [situation.character, scene.location if scene else None, *participants])
    character, place = known.get(situation.character or ""), known.get(scene.location or "") if scene else None
    # A scene says who is there and where, whatever canon has yet to record.
    above = _above(database, view, place or (None if scene else character))
    if place is None and above:
        at = next((at for at, each in enumerate(above) if each.kind == EntityKind.LOCATION), 0)
        place, above = above[at], above[at + 1 :]
    focus: dict[str, Focus] = {}

    def add(reason: Reason, rank: float, step: float, entities: Sequence[tuple[Entity, str]]) -> None:
        new = {entity.uid: (entity, words) for entity, words in entities if entity.uid not in focus}
        for at, (entity, words) in enumerate(new.values()):
            why = Why(reason, words, rank + at * step)
            if at == MOST.get(reason):
                remarks.cuts.append(unread(f"{inert(entity.name)}, and any after it", why, entity))
                break
            focus[entity.uid] = Focus(entity, why)

    add(Reason.CHARACTER, 0, 0, [(character, "the context is for this character")] if character else [])
    where = "the scene is set here" if scene else "the character is here"
    add(Reason.PLACE, 2, 0, [(place, where)] if place else [])
    cast = sorted((known[uid] for uid in participants if uid in known), key=_by_name)
    add(Reason.CAST, 2, 0.01, [(each, "present at the scene") for each in cast])
    named = named_in(database, view, situation.messages[-depth:] if depth else [])
    add(Reason.NAMED, 1, 0.5, [(entity, f"a message says {in_quotes(name)}") for entity, name in named])
    if place:
        add(Reason.SURROUNDING, 20, 4, [(each, f"{in_quotes(place.name)} is in it") for each in above])
    holders = [each for each in (character, place) if each]
    page = Page(MOST[Reason.NEARBY] + len(focus) + 1)
    contents = entity_pages(database, [(EntityList(view, parent=each.uid), page) for each in holders])
    inside = [
        (entity, f"in or with {in_quotes(holder.name)}")
        for holder, its in zip(holders, contents, strict=True)
        for entity in its.items
    ]
    add(Reason.NEARBY, 17, 0.5, inside)
    return focus


def unread(what: str, why: Why, entity: Entity | None = None) -> Cut:
    """Stands for the rest of a list that was read only so far."""
    title = inert(entity.name) if entity else "The world"
    section = Section(Part.ENTITY if entity else Part.WORLD, title)
    return Cut(Entry(section, what, why, entity=entity), CutReason.LIMIT)


def _above(database: Database, view: View, entity: Entity | None) -> list[Entity]:
    if entity is None:
        return []
    (ancestry,) = ancestries(database, [(view, entity.uid)])
    return list(entities_of(database, view, ancestry.ancestors[: 2 * MOST[Reason.SURROUNDING]]).values())


def _by_name(entity: Entity) -> tuple[str, int]:
    """Ids are random, so no order of theirs would repeat in a world that says the same."""
    return entity.names[0].sort, entity.names[0].order
