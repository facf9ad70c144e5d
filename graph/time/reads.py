"""Reads the clock, and opens the keeper's view by it."""

import time
from collections.abc import Sequence

from cypher.statements import statement
from graph.canon.view import View
from graph.store.database import Database, Row
from graph.time.clock import Clock
from graph.time.reckoning import Reckoning
from graph.time.records import CLOCK, TIMEKEEPING, ClockSetting, Timekeeping
from graph.time.times import BEGINNING

_CLOCK = statement("queries/time/clock")


def wall_time() -> int:
    return int(time.time())


def views_at(database: Database, commits: Sequence[tuple[str, int]], wall: int | None = None) -> list[View]:
    """The keeper's present at each commit: as the commit left it or, given the time of day, as it has run on."""
    answers = database.ask(_CLOCK, [{"universe": universe, "head": head} for universe, head in commits])
    return [view_by(rows, universe, head, wall) for (universe, head), rows in zip(commits, answers, strict=True)]


def view_by(clocks: Sequence[Row], universe: str, head: int, wall: int | None) -> View:
    """The same, from what a statement found of a commit's clock: one row, or none before the first commit."""
    return View.present(universe, head, _clock(clocks[0], wall) if clocks else Clock(wall=wall or 0))


def views_now(database: Database, commits: Sequence[tuple[str, int]]) -> list[View]:
    return views_at(database, commits, wall_time())


def view_now(database: Database, universe: str, head: int) -> View:
    return views_now(database, [(universe, head)])[0]


def _clock(row: Row, wall: int | None) -> Clock:
    records = {record["uid"]: record for record in row["records"]}
    reckoning = Timekeeping.from_row(records[TIMEKEEPING]).reckoning if TIMEKEEPING in records else Reckoning()
    now = committed = row["committed"]
    if CLOCK not in records:
        return Clock(now, BEGINNING if committed is None else committed, wall=wall or 0, reckoning=reckoning)
    setting = ClockSetting.from_row(records[CLOCK])
    if wall is not None:
        # Machines that share a database differ in their time of day, and the story must not run backwards.
        now = max(committed, setting.reading(wall))
    return Clock(
        now, committed, True, setting.is_running, setting.instant if setting.is_running else None, wall or 0, reckoning
    )
