"""Seals turns, under the universe's lock and from where the last range stopped, so that none is sealed twice."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import regex

from cypher.statements import statement
from graph.access.viewer import ADMIN
from graph.canon.view import View
from graph.errors import RefusedError
from graph.ids import derived_id, digest
from graph.ranges.models import Cause, SealedRange
from graph.stage.sittings import Sitting, sitting_at
from graph.store.database import Store, Transaction
from graph.stories.writing import Writing, write
from graph.time.reads import views_now
from graph.time.reckoning import Policy

_SAVE = statement("queries/ranges/save")
_PLAYED = statement("queries/ranges/played_scenes")

NEXT_DAY = regex.compile(r"\[\s*next\s+day\s*\]", regex.I)
DAY_CLOSES_AT = 4
SEAL_EVERY = 40
# A range that is sealed for its length leaves these last turns free to be swiped, edited and undone.
LEFT_FREE = 4


def now() -> datetime:
    return datetime.now(UTC)


def seal(writing: Writing, sitting: Sitting, stop: int, cause: Cause) -> Sitting:
    """Up to a position, if the story is played and any turn before it is still unsealed."""
    if stop <= sitting.sealed or not sitting.story.driver:
        return sitting
    scene = sitting.scene
    sealed = SealedRange(
        universe=scene.universe,
        uid=derived_id("rng", scene.uid, sitting.sealed),
        story=scene.story,
        scene=scene.uid,
        serial=writing.serial,
        start=sitting.sealed,
        stop=stop,
        cause=cause,
        created_at=now(),
        waiting=True,
    )
    save_range(writing.transaction, sealed)
    following = sitting.turns(writing.transaction, stop, stop + 1)
    since = following[0].created_at if following else None
    return replace(sitting, sealed=stop, unsealed_since=since, basis=digest(sitting.basis, stop))


def save_range(transaction: Transaction, sealed: SealedRange) -> None:
    transaction.run(_SAVE, sealed=sealed.to_row())


def seal_before(writing: Writing, sitting: Sitting, position: int, text: str) -> Sitting:
    """Whatever a turn at a position shows to be over: the days since the last, or by its marker the story's day."""
    sitting = _close_days(writing, sitting, position)
    return seal(writing, sitting, position, Cause.NEXT_DAY) if NEXT_DAY.search(text) else sitting


def seal_if_long(writing: Writing, sitting: Sitting) -> Sitting:
    every = SEAL_EVERY if sitting.story.seal_every is None else sitting.story.seal_every
    is_long = every and sitting.length - LEFT_FREE - sitting.sealed >= every
    return seal(writing, sitting, sitting.length - LEFT_FREE, Cause.LENGTH) if is_long else sitting


def close_days(store: Store) -> None:
    """In every universe that keeps real time. Only a scene that has something due takes the lock."""
    rows = store.run(_PLAYED)
    heads = list({(row["universe"], row["head"]) for row in rows})
    views = {view.universe: view for view in views_now(store, heads) if view.clock.reckoning.policy is Policy.REAL}
    for row in rows:
        view = views.get(row["universe"])
        # Refused if the universe was deleted meanwhile.
        with suppress(RefusedError):
            if view and _is_due(view, sitting_at(store, view.universe, row["scene"])):
                _close_scenes_days(store, view.universe, row["scene"])


def _close_scenes_days(store: Store, universe: str, scene: str) -> None:
    def close(writing: Writing) -> None:
        sitting = sitting_at(writing.transaction, universe, scene)
        _close_days(writing, sitting, sitting.length)

    write(store, ADMIN, universe, close)


def _close_days(writing: Writing, sitting: Sitting, limit: int) -> Sitting:
    """One range for each day. A clock that was turned back can date a turn before the one it follows, so a day ends at
    the first turn of a later one."""
    view = writing.view
    while sitting.sealed < limit and sitting.unsealed_since and _is_due(view, sitting):
        day, turns = _day(view, sitting.unsealed_since), sitting.turns(writing.transaction, sitting.sealed, limit)
        stop = next((each.position for each in turns if _day(view, each.created_at) > day), limit)
        sitting = seal(writing, sitting, stop, Cause.DAY_CLOSE)
    return sitting


def _is_due(view: View, sitting: Sitting) -> bool:
    is_real = bool(sitting.story.driver) and view.clock.reckoning.policy is Policy.REAL
    return is_real and sitting.unsealed_since is not None and _day(view, sitting.unsealed_since) < _day(view, now())


def _day(view: View, instant: datetime) -> date:
    """By the wall clock, so that a day with a clock change closes at the same hour as any other."""
    local = instant.astimezone(ZoneInfo(view.clock.reckoning.zone))
    return local.date() - timedelta(days=local.hour < DAY_CLOSES_AT)
