"""How one universe tells the time: what its times mean, how they are shown, and how long its durations are."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from zoneinfo import ZoneInfo

from graph.time.almanac import almanac_of
from graph.time.axis import DATED, MINUTE, Axis
from graph.time.calendars import Calendar
from graph.time.counts import accepted, parse_count, show_count
from graph.time.dates import parse_date, show_date
from graph.time.durations import parse_duration
from graph.time.hours import split_hour
from graph.time.iso import gregorian, parse_iso, show_iso
from graph.time.phrases import PhraseError, reading
from graph.time.times import Precision, Time
from graph.time.zones import EPOCH, SECOND, check_zone

__all__ = ["Policy", "Reckoning", "check_zone"]


class Policy(StrEnum):
    REAL = "REAL"
    VIBE = "VIBE"
    GAME = "GAME"


@dataclass(frozen=True)
class Reckoning:
    """The zone bears only on ISO dates: an invented calendar has no clock changes."""

    policy: Policy = Policy.VIBE
    zone: str = "UTC"
    calendar: Calendar | None = None

    @cached_property
    def axis(self) -> Axis:
        if self.policy == Policy.GAME:
            return Axis(counts_sessions=True)
        if self.calendar:
            return Axis(almanac_of(self.calendar))
        return Axis(gregorian(), ZoneInfo(self.zone)) if self.policy == Policy.REAL else Axis()

    def parse(self, text: str, *path: str | int) -> Time:
        axis = self.axis
        with reading(text, *path) as phrase:
            time = parse_iso(axis, axis.zone, phrase) if axis.zone else self._parse_invented(phrase)
            axis.checked(time.start)
            return time

    def show(self, time: Time) -> str:
        axis = self.axis
        if not axis.takes(time.precision):  # A scene keeps its time when the calendar is rolled back.
            time = self.time_at(time.start)
        if axis.almanac is None or time.precision not in DATED:
            return show_count(axis, time)
        return show_iso(axis, axis.zone, time) if axis.zone else show_date(axis, axis.almanac, time)

    def end(self, time: Time) -> int:
        """The first instant after the time's interval."""
        return self.axis.end(time)

    def time_at(self, instant: int) -> Time:
        """What a clock that stands at this instant shows."""
        axis = self.axis
        day, seconds = axis.split(instant)
        if axis.counts_sessions:
            return Time(axis.instant(day), Precision.SESSION)
        if instant == axis.instant(day):
            return Time(instant, Precision.DATE if axis.almanac else Precision.DAY)
        return Time(instant - seconds % MINUTE, Precision.DATE_MINUTE if axis.almanac else Precision.DAY_MINUTE)

    def weekday(self, instant: int) -> str | None:
        """None where the week has no names, and on a day outside the week."""
        axis = self.axis
        position = axis.weekday(axis.split(instant)[0])
        return axis.weekdays[position] if axis.weekdays and position is not None else None

    def after(self, instant: int, duration: str, *path: str | int) -> int:
        with reading(duration, *path) as phrase:
            return self.axis.checked(parse_duration(self.axis, phrase).after(self.axis, instant))

    def instant_of(self, moment: datetime) -> int:
        """Where a real moment lies among ISO dates. One without a zone of its own is in the universe's."""
        aware = moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(self.zone))
        return (aware - EPOCH) // SECOND

    def moves(self, edited: "Reckoning", time: Time) -> bool:
        """Whether a time stored under this reckoning would mean something else under the edited one."""
        if not (edited.axis.takes(time.precision) and edited.axis.reaches(time.start)):
            return True
        return self._place(time) != edited._place(time) or self.end(time) != edited.end(time)

    def _parse_invented(self, phrase: str) -> Time:
        axis = self.axis
        phrase, hour = split_hour(axis, phrase)
        if counted := parse_count(axis, phrase, hour):
            return counted
        if axis.almanac is None:
            raise PhraseError(f"is not a time here: {accepted(axis)}")
        day, precision = parse_date(axis, axis.almanac, phrase, hour)
        return Time(axis.instant(day, hour.seconds if hour else 0), precision)

    def _place(self, time: Time) -> tuple[int, ...]:
        """The numbers that a reader knows the time by, which no renaming changes."""
        axis = self.axis
        day, seconds = axis.split(time.start)
        if time.precision is Precision.WEEK:
            count = axis.week_count(day)
            return count // axis.week_length, count % axis.week_length, day - axis.day_counted(count), seconds
        if axis.almanac is None or time.precision not in DATED:
            return day, seconds
        year, month, position = axis.almanac.date(day)
        earlier_months = sum(axis.almanac.days.within(year, each) > 0 for each in range(month))
        return year, axis.almanac.eras.written(year)[0], earlier_months, position, seconds
