"""Reads declared values as a view may have them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cypher.statements import statement
from graph.canon.arrangements import arrangements
from graph.canon.claim_reads import ClaimStatus, Viewed, last_in_slots
from graph.canon.claims import Claim
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.canon.vocabulary import WORLD, state_slot
from graph.errors import RefusedError
from graph.state.declarations import Declared, Held, Meter, ValueVisibility
from graph.state.records import ValueDeclaration
from graph.store.database import Database

_CHANGED = statement("queries/state/changed")


@dataclass(frozen=True)
class StoryValue:
    """For a view that may not know a veiled value, it has a band and nothing more."""

    declaration: ValueDeclaration
    entity: str | None
    band: str | None
    is_open: bool = False
    value: Held = None
    state: Viewed | None = None


def value_in(declared: Declared, state: Claim | None) -> Held:
    """What a state holds. With none, or one from before the declaration that does not fit it, the default."""
    try:
        value = declared.parse(state.value) if state else declared.initial
    except RefusedError:
        return declared.initial
    return declared.clamp(value) if isinstance(declared, Meter) and isinstance(value, float) else value


def values_of(database: Database, asks: Sequence[tuple[View, str | None, str | None]]) -> list[list[StoryValue]]:
    """The values of each entity, given with its kind, or of the world, by key."""
    views = list(dict.fromkeys(view for view, _, _ in asks))
    found = arrangements(database, [(view, ValueDeclaration.KIND) for view in views])
    declarations = {
        view: [each for each in its if isinstance(each, ValueDeclaration)]
        for view, its in zip(views, found, strict=True)
    }
    wanted = [[each for each in declarations[view] if each.declared.is_for(kind)] for view, _, kind in asks]
    slots = [
        (_reader(view, each), state_slot(entity or WORLD, each.title))
        for (view, entity, _), its in zip(asks, wanted, strict=True)
        for each in its
    ]
    states = iter(last_in_slots(database, slots))
    return [
        [_shown(view, each, entity, next(states)) for each in its]
        for (view, entity, _), its in zip(asks, wanted, strict=True)
    ]


def _is_open(view: View, declaration: ValueDeclaration) -> bool:
    return view.sees_all or declaration.declared.visibility is ValueVisibility.PUBLIC


def _reader(view: View, declaration: ValueDeclaration) -> View:
    # A band comes from secret states, so it is not told for a time that the viewer has yet to reach.
    return view if _is_open(view, declaration) else replace(view.as_keeper(), at=min(view.at, view.heard))


def _shown(view: View, declaration: ValueDeclaration, entity: str | None, last: Viewed | None) -> StoryValue:
    declared, state = declaration.declared, last if last and last.status is ClaimStatus.CURRENT else None
    value = value_in(declared, state.claim if state else None)
    is_veiled = declared.visibility is ValueVisibility.VEILED
    band = (
        declared.band(value) if is_veiled and isinstance(declared, Meter) and isinstance(value, int | float) else None
    )
    if _is_open(view, declaration):
        return StoryValue(declaration, entity, band, True, value, state)
    return StoryValue(declaration, entity, band)


def veiled_bands_differ(database: Database, was: View, now: View) -> bool:
    """Whether the states written between two views moved a band that the viewer is shown."""
    (declarations,) = arrangements(database, [(now, ValueDeclaration.KIND)])
    keys = [each.title for each in declarations if each.declared.visibility is ValueVisibility.VEILED]
    rows = database.run(_CHANGED, ask=now.ask(start=was.head, end=now.head, keys=keys)) if keys else []
    entities = entities_by_id(database, [(now, row["subject"]) for row in rows if row["subject"]])
    holders = [(None, None), *((each.uid, each.kind) for each in entities if each)] if rows else []

    def bands(view: View) -> list[list[str | None]]:
        return [[value.band for value in its] for its in values_of(database, [(view, *each) for each in holders])]

    return bands(was) != bands(now)
