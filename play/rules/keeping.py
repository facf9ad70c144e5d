"""Sheets in canon. A keeper's change is committed, and a player's is opened for review."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from graph.access.viewer import Role, Viewer
from graph.access.views import open_view
from graph.canon.arrangements import arrangements
from graph.canon.entity import Entity
from graph.canon.mentions import bind
from graph.canon.state_reads import states_of
from graph.canon.view import View
from graph.errors import ErrorCode, ForbiddenError, RefusedError, refusal
from graph.gate.committing import Receipt, write_canon
from graph.gate.staging import open_review
from graph.library.traits import EntityKind
from graph.state.declarations import NOTHING
from graph.state.records import ValueDeclaration
from graph.store.database import Store
from graph.universes.universes import require_universe
from play.dice.rolling import chance_from
from play.rules.advancement import AUTOMATIC, advanced, awarded, edited
from play.rules.creation import Choices, new_states
from play.rules.library import system_meant
from play.rules.sheets import LEVEL, STATUS, Sheet, keys_of, sheet_of, text_keys
from play.rules.shelf import System

_TRIES = 3


@dataclass(frozen=True)
class Whose:
    character: str
    system: str | None = None
    story: str | None = None


@dataclass(frozen=True)
class KeptSheet:
    view: View
    character: Entity
    system: System
    sheet: Sheet


@dataclass(frozen=True)
class Written:
    """For a review, the sheet is as it would be."""

    kept: KeptSheet
    receipt: Receipt


def read_sheet(store: Store, viewer: Viewer, view: View, whose: Whose) -> KeptSheet:
    (character,) = bind(store, view, [whose.character], EntityKind.CHARACTER, "character")
    system = system_meant(store, viewer, view, whose.system, whose.story)
    states = states_of(store, view, [character.uid], keys_of(system.rules))[character.uid]
    return KeptSheet(view, character, system, sheet_of(system.rules, states))


def create_sheet(
    store: Store,
    viewer: Viewer,
    ref: str,
    whose: Whose,
    choices: Choices,
    *,
    seed: str | None,
    replace: bool,
    secret: bool | None,
) -> Written:
    def change(kept: KeptSheet) -> dict[str, str]:
        old, rules = kept.sheet.states, kept.system.rules
        if LEVEL in old and not replace:
            raise refusal(
                ErrorCode.CONFLICT, f"{kept.character.name} has a sheet. Edit it, or replace it.", "character"
            )
        cleared = {key: NOTHING if key in text_keys(rules) else AUTOMATIC for key in old if replace and key != STATUS}
        return cleared | new_states(rules, choices, chance_from(seed))

    _may_propose(viewer, seed)
    return _write(store, viewer, ref, whose, "Make the sheet of", change, secret)


def edit_sheet(
    store: Store, viewer: Viewer, ref: str, whose: Whose, values: Mapping[str, str], secret: bool | None
) -> Written:
    viewer.must_keep("edit a sheet")
    return _write(store, viewer, ref, whose, "Edit the sheet of", lambda kept: edited(kept.sheet, values), secret)


def award_xp(store: Store, viewer: Viewer, ref: str, whose: Whose, xp: int) -> Written:
    viewer.must_keep("award experience")
    return _write(store, viewer, ref, whose, "Award experience to", lambda kept: awarded(kept.sheet, xp))


def advance_sheet(
    store: Store, viewer: Viewer, ref: str, whose: Whose, raising: Sequence[str], *, gains_level: bool, seed: str | None
) -> Written:
    def change(kept: KeptSheet) -> dict[str, str]:
        return advanced(kept.sheet, raising, chance_from(seed), gains_level=gains_level)

    _may_propose(viewer, seed)
    if len(raising) > 100:
        raise refusal(ErrorCode.TOO_LARGE, "Up to 100 points are spent at once.", "raise")
    return _write(store, viewer, ref, whose, "Advance", change)


def _may_propose(viewer: Viewer, seed: str | None) -> None:
    if viewer.role is Role.AGENT:
        raise ForbiddenError("Only a keeper or its player may make or advance a character.")
    if seed is not None:
        viewer.must_keep("choose how the dice fall")


def _write(
    store: Store,
    viewer: Viewer,
    ref: str,
    whose: Whose,
    doing: str,
    change: Callable[[KeptSheet], dict[str, str]],
    secret: bool | None = None,
    tries: int = _TRIES,
) -> Written:
    kept = read_sheet(store, viewer, open_view(store, viewer, require_universe(store, viewer, ref)), whose)
    if not (viewer.keeps or kept.character.uid in kept.view.knowers):
        raise ForbiddenError("A player may make or advance only their own characters.")
    changes, title = _changes(store, kept, states := change(kept), secret), f"{doing} {kept.character.name}"[:200]
    if not changes:
        raise refusal(ErrorCode.INVALID, "That changes nothing on the sheet.")
    if not viewer.keeps:
        proposed = KeptSheet(kept.view, kept.character, kept.system, kept.sheet.but(states))
        return Written(proposed, Receipt(None, open_review(store, viewer, ref, title, changes)))
    try:
        # It was worked out from the sheet at that commit, and two awards at once must both count.
        receipt = write_canon(store, viewer, ref, title, changes, expected_head=kept.view.head)
    except RefusedError as error:
        if error.code != ErrorCode.STALE or tries == 1:
            raise
        return _write(store, viewer, ref, whose, doing, change, secret, tries - 1)
    view = open_view(store, viewer, require_universe(store, viewer, ref))
    return Written(read_sheet(store, viewer, view, Whose(kept.character.uid, kept.system.ref)), receipt)


def _changes(store: Store, kept: KeptSheet, states: Mapping[str, str], secret: bool | None) -> list[dict[str, Any]]:
    """Unless told, a value is as secret as the one before it, and a first one as the level."""
    uid, held = kept.character.uid, kept.sheet.states
    public = states_of(store, kept.view.common_to(()), [uid], list(held))[uid]
    (declarations,) = arrangements(store, [(kept.view, ValueDeclaration.KIND)])
    declared = {each.title for each in declarations if each.declared.is_for(EntityKind.CHARACTER)}

    def details(key: str) -> dict[str, Any] | None:
        like = key if key in held else LEVEL
        is_secret = held.get(like) != public.get(like) if secret is None else secret
        return {"visibility": "SECRET", "knownTo": [uid]} if is_secret and key not in declared else None

    # A meter cannot hold the word for the system's own number, so it is given that number.
    numbers = kept.sheet.but(states).values
    given = {key: str(numbers.get(f"{key}_rank", numbers.get(key))) for key in declared if states.get(key) == AUTOMATIC}
    return [
        {"setState": {"entity": uid, "key": key, "value": given.get(key, value), "details": details(key)}}
        for key, value in states.items()
    ]
