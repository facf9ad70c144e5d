"""The records that say how a universe tells the time. It has at most one of each, so they roll back like any other."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from neomodel import BooleanProperty, IntegerProperty, StringProperty

from graph.canon.records import Told
from graph.store.node import one_of, optional
from graph.time.calendars import Calendar
from graph.time.reckoning import Policy, Reckoning
from graph.time.times import Precision, Time

CLOCK, TIMEKEEPING = "clock", "timekeeping"


class Timekeeping(Told):
    KIND = "TIMEKEEPING"

    policy = one_of(Policy, required=True)
    zone = StringProperty(required=True)
    # As JSON.
    calendar = optional(StringProperty())

    @classmethod
    def of(cls, reckoning: Reckoning) -> "Timekeeping":
        calendar = reckoning.calendar and reckoning.calendar.model_dump_json(by_alias=True)
        return cls(uid=TIMEKEEPING, secret=False, policy=reckoning.policy, zone=reckoning.zone, calendar=calendar)

    @property
    def reckoning(self) -> Reckoning:
        return _reckoning(self.policy, self.zone, self.calendar)

    @property
    def title(self) -> str:
        calendar = self.reckoning.calendar
        where = f" in {self.zone}" if self.policy == Policy.REAL else ""
        return f"{self.policy.lower()} time{where}{f', by {calendar.name}' if calendar else ''}"

    def line(self, show: Callable[[Time], str]) -> str:
        return f"The universe keeps {self.title}"


@lru_cache(maxsize=256)
def _reckoning(policy: str, zone: str, calendar: str | None) -> Reckoning:
    return Reckoning(Policy(policy), zone, Calendar.model_validate_json(calendar) if calendar else None)


class ClockSetting(Told):
    KIND = "CLOCK_SETTING"

    instant = IntegerProperty(required=True)
    precision = one_of(Precision, required=True)
    # In real time: when that was, in seconds of Unix time, and how many seconds earlier pauses have cost.
    anchored_at = optional(IntegerProperty())
    paused = BooleanProperty(default=False)
    behind = IntegerProperty(default=0)

    @property
    def is_running(self) -> bool:
        return self.anchored_at is not None and not self.paused

    def elapsed(self, wall: int) -> int:
        return 0 if self.anchored_at is None else max(wall - self.anchored_at, 0)

    def reading(self, wall: int) -> int:
        return self.instant + self.elapsed(wall) * self.is_running

    def times(self) -> Iterator[Time]:
        yield Time(self.instant, Precision(self.precision))

    def line(self, show: Callable[[Time], str]) -> str:
        return f"The clock: {show(next(self.times()))}{', paused' * self.paused}{', running' * self.is_running}"
