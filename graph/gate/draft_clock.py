"""The clock as a draft's changes move it."""

from collections.abc import Mapping
from dataclasses import replace

from cypher.statements import statement
from graph.canon.records import Record
from graph.canon.view import View
from graph.store.database import Database
from graph.time.clock import Clock
from graph.time.reckoning import Reckoning
from graph.time.records import ClockSetting, Timekeeping
from graph.time.times import Span

_LATEST = statement("queries/time/latest")


def _latest(record: Record | None) -> int | None:
    return None if getattr(record, "retconned", False) else getattr(record, "latest", None)


class DraftClock:
    def __init__(self, database: Database, view: View, written: Mapping[str, Record | None]) -> None:
        self.database, self._view, self._written = database, view, written
        # As it stood before the change that is being applied.
        self.kept = self._clock = view.clock
        # The story time that the changes have moved it over, in spans that do not overlap.
        self.passed: list[Span] = []
        self._passed_before = self.passed
        # The date that it followed may be gone.
        self._is_in_doubt = False

    @property
    def reading(self) -> Clock:
        if self._is_in_doubt and not self._clock.is_set:
            self._clock = replace(self._clock, now=self.latest())
        self._is_in_doubt = False
        return self._clock

    @property
    def now(self) -> int | None:
        return self.reading.now

    @property
    def instant(self) -> int:
        return self.reading.instant

    @property
    def is_set(self) -> bool:
        return self._clock.is_set

    @property
    def reckoning(self) -> Reckoning:
        return self._clock.reckoning

    def latest(self) -> int | None:
        """The last story time at which anything in the draft begins or is revealed."""
        (rows,) = self.database.ask(_LATEST, [self._view.ask(without=list(self._written))])
        moments = (*(row["latest"] for row in rows), *map(_latest, self._written.values()))
        return max((each for each in moments if each is not None), default=None)

    def follow(self, before: Record | None, after: Record | None) -> None:
        clock, was, latest = self._clock, _latest(before), _latest(after)
        if isinstance(after, ClockSetting):
            self._clock = replace(clock, now=after.reading(clock.wall), is_set=True, is_running=after.is_running)
        elif isinstance(before, ClockSetting):
            self._clock, self._is_in_doubt = replace(clock, is_set=False, is_running=False), True
        elif isinstance(after or before, Timekeeping):
            self._clock = replace(clock, reckoning=after.reckoning if after else Reckoning())
        elif clock.is_set:
            return
        elif latest is not None and latest > clock.instant:
            self._clock = replace(clock, now=latest)
        elif was is not None and was == clock.now and latest != was:
            # To look for the next latest would tell a proposer of secrets.
            self._is_in_doubt |= self._view.sees_all

    def note_passed(self, after: int, through: int) -> None:
        if after < through:
            met = [span for span in self.passed if span[0] <= through and after <= span[1]]
            joined = min([after, *(start for start, _ in met)]), max([through, *(end for _, end in met)])
            self.passed = sorted([*(span for span in self.passed if span not in met), joined])

    def keep(self) -> None:
        self.kept, self._passed_before = self.reading, self.passed

    def undo(self) -> None:
        self._clock, self._is_in_doubt, self.passed = self.kept, False, self._passed_before
