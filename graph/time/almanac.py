"""A calendar's arithmetic. Day 0 is the first of year 1, and years run through 0 however they are written."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import lcm
from typing import NamedTuple

from graph.time.calendars import LONGEST_YEAR, Calendar, LeapRule, Month
from graph.time.eras import Eras
from graph.time.vocabulary import Vocabulary


class Date(NamedTuple):
    """`month` is a position in the calendar's list, and `day` a position in the month, both from 0."""

    year: int
    month: int
    day: int


class _Leaps:
    """One whole cycle of leap years as a table, so that a far year costs no more than a near one."""

    def __init__(self, rules: Sequence[LeapRule]) -> None:
        self.cycle = lcm(*(rule.every for rule in rules))
        self._flags = bytearray(self.cycle)
        for rule in rules:
            self._flags[(rule.offset - 1) % rule.every :: rule.every] = [not rule.skip] * (self.cycle // rule.every)
        self._totals = array("i", accumulate(self._flags, initial=0))

    def within(self, year: int) -> int:
        return self._flags[(year - 1) % self.cycle]

    def before(self, year: int) -> int:
        cycles, rest = divmod(year - 1, self.cycle)
        return cycles * self._totals[-1] + self._totals[rest]


class Tally:
    """A running count from the start of year 1, of something that each month has a certain number of."""

    def __init__(self, months: Sequence[Month], leaps: _Leaps, share: Callable[[Month, int], int]) -> None:
        self._leaps = leaps
        common = list(accumulate((share(month, month.days) for month in months), initial=0))
        leap = list(accumulate((share(month, month.most_days) for month in months), initial=0))
        self._starts = common, leap
        self.yearly, self._extra = common[-1], leap[-1] - common[-1]

    def before(self, year: int, month: int = 0) -> int:
        whole_years = (year - 1) * self.yearly + self._leaps.before(year) * self._extra
        return whole_years + self._starts[self._leaps.within(year)][month]

    def within(self, year: int, month: int) -> int:
        starts = self._starts[self._leaps.within(year)]
        return starts[month + 1] - starts[month]

    def find(self, count: int) -> Date:
        cycle = self._leaps.cycle
        cycles, rest = divmod(count, self.before(cycle + 1))
        year = cycles * cycle + bisect_right(range(1, cycle + 1), rest, key=self.before)
        starts, rest = self._starts[self._leaps.within(year)], count - self.before(year)
        month = bisect_right(starts, rest) - 1
        return Date(year, month, rest - starts[month])


class Almanac:
    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar
        self.eras = Eras(calendar)
        self.vocabulary = Vocabulary(calendar)
        leaps = _Leaps(calendar.leap_years)
        self.days = Tally(calendar.months, leaps, lambda _, days: days)
        self.week_days = Tally(calendar.months, leaps, lambda month, days: 0 if month.intercalary else days)
        self.months = Tally(calendar.months, leaps, lambda month, days: int(days > 0 and not month.intercalary))

    def date(self, day: int) -> Date:
        return self.days.find(day)

    def day(self, date: Date) -> int:
        return self.days.before(date.year, date.month) + date.day

    def exists(self, date: Date) -> bool:
        return 0 <= date.day < self.days.within(date.year, date.month)

    def is_intercalary(self, day: int) -> bool:
        return self.calendar.months[self.date(day).month].intercalary

    def later(self, day: int, years: int, months: int) -> int:
        """The same day of a later month, or the last one before it where that month is too short."""
        year, month, position = self.date(day)
        year += years
        if months:
            if not self.months.within(year, month):
                # A day between two months counts as the end of the first.
                months, position = months - 1, LONGEST_YEAR
            year, month, _ = self.months.find(self.months.before(year, month) + months)
        return self.days.before(year, month) + min(position, self.days.within(year, month) - 1)


@lru_cache(maxsize=64)
def almanac_of(calendar: Calendar) -> Almanac:
    return Almanac(calendar)
