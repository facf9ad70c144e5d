"""Where days, weeks, months and years lie on a universe's axis. Days are numbered from 0."""

from dataclasses import dataclass
from functools import cached_property
from zoneinfo import ZoneInfo

from graph.time.almanac import Almanac
from graph.time.phrases import PhraseError, key
from graph.time.times import Precision, Time
from graph.time.zones import instant_at, local_time

MINUTE, HOUR, EARTH_DAY = 60, 3_600, 86_400

# About 300 million Earth years, which leaves room to add any duration without nearing the ends of time.
FURTHEST = 10**16
# ISO 8601 writes the years 0000 to 9999 without further agreement.
_ISO_SPAN = range(-366 * EARTH_DAY, 3_652_059 * EARTH_DAY)

COUNTED = frozenset({Precision.WEEK, Precision.DAY, Precision.DAY_MINUTE})
DATED = frozenset({Precision.YEAR, Precision.MONTH, Precision.DATE, Precision.DATE_MINUTE, Precision.DATE_SECOND})
TIMED = frozenset({Precision.DAY_MINUTE, Precision.DATE_MINUTE, Precision.DATE_SECOND})


@dataclass(frozen=True)
class Axis:
    """Only an axis of ISO dates has a zone, and its almanac is the Gregorian one."""

    almanac: Almanac | None = None
    zone: ZoneInfo | None = None
    counts_sessions: bool = False

    @cached_property
    def day_length(self) -> int:
        return self.almanac.calendar.hours_per_day * HOUR if self.almanac else EARTH_DAY

    @property
    def weekdays(self) -> tuple[str, ...]:
        return self.almanac.calendar.weekdays if self.almanac else ()

    @property
    def week_length(self) -> int:
        return len(self.weekdays) or 7

    @cached_property
    def first_weekday(self) -> int:
        name = self.almanac.calendar.first_weekday if self.almanac else None
        return [key(each) for each in self.weekdays].index(key(name)) if name else 0

    def takes(self, precision: Precision) -> bool:
        if self.counts_sessions:
            return precision is Precision.SESSION
        return (precision in DATED and self.almanac is not None) or (precision in COUNTED and self.zone is None)

    def reaches(self, instant: int) -> bool:
        return self.local(instant) in _ISO_SPAN if self.zone else abs(instant) <= FURTHEST

    def checked(self, instant: int) -> int:
        if self.reaches(instant):
            return instant
        reach = "the years 0000 to 9999" if self.zone else f"{FURTHEST // self.day_length:,} days either way"
        raise PhraseError(f"is out of range: this universe's time reaches {reach}")

    def local(self, instant: int) -> int:
        return local_time(self.zone, instant) if self.zone else instant

    def split(self, instant: int) -> tuple[int, int]:
        """The day, and the seconds on its clock."""
        return divmod(self.local(instant), self.day_length)

    def instant(self, day: int, seconds: int = 0) -> int:
        local = day * self.day_length + seconds
        return instant_at(self.zone, local) if self.zone else local

    def week_count(self, day: int) -> int:
        """The day's number among those that belong to a week. An intercalary day counts as the last before it."""
        if self.almanac is None:
            return day
        date, tally = self.almanac.date(day), self.almanac.week_days
        return tally.before(date.year, date.month) + min(date.day, tally.within(date.year, date.month) - 1)

    def day_counted(self, week_count: int) -> int:
        return self.almanac.day(self.almanac.week_days.find(week_count)) if self.almanac else week_count

    def weekday(self, day: int) -> int | None:
        if self.almanac and self.almanac.is_intercalary(day):
            return None
        return (self.week_count(day) + self.first_weekday) % self.week_length

    def weekday_named(self, phrase: str) -> int | None:
        """By its name or the start of it, or by its number from 1 where the week has no names."""
        names = [key(name) for name in self.weekdays] or [str(each + 1) for each in range(self.week_length)]
        spelling = key(phrase)
        if spelling in names:
            return names.index(spelling)
        found = [at for at, name in enumerate(names) if spelling == f"{name}s" or name.startswith(spelling)]
        return found[0] if len(found) == 1 and len(spelling) >= 3 else None

    def end(self, time: Time) -> int:
        if time.precision in TIMED:
            return time.start + (1 if time.precision is Precision.DATE_SECOND else MINUTE)
        day, _ = self.split(time.start)
        if time.precision is Precision.WEEK:
            return self.instant(self.day_counted((self.week_count(day) // self.week_length + 1) * self.week_length))
        if self.almanac and time.precision in (Precision.YEAR, Precision.MONTH):
            year, month, _ = self.almanac.date(day)
            following = (year + 1, 0) if time.precision is Precision.YEAR else (year, month + 1)
            return self.instant(self.almanac.days.before(*following))
        return self.instant(day + 1)
