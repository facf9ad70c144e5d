"""Schedules that repeat: by a duration, or on certain weekdays."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import regex

from graph.errors import listed, quoted
from graph.time.axis import DATED, MINUTE, TIMED, Axis
from graph.time.durations import Duration, parse_duration
from graph.time.phrases import PhraseError, key, reading
from graph.time.reckoning import Reckoning
from graph.time.times import Precision, Time

_ADVERBS = {
    "hourly": "hour",
    "daily": "day",
    "weekly": "week",
    "fortnightly": "fortnight",
    "monthly": "month",
    "yearly": "year",
    "annually": "year",
}


@dataclass(frozen=True)
class _Series:
    """Occurrences by number, from 0 for the first. Each is worked out from the first, so none drifts."""

    axis: Axis
    first: Time
    rule: Duration | tuple[int, ...]

    def start(self, number: int) -> int:
        axis, rule = self.axis, self.rule
        if number == 0:
            return self.first.start
        if isinstance(rule, Duration) and not rule.moves_the_date:
            return self.first.start + rule.seconds * number
        # Where the clocks skip midnight a date starts at 01:00, which its repeats must not inherit.
        seconds = axis.split(self.first.start)[1] if self.first.precision in TIMED else 0
        return axis.instant(self._day(number), seconds) + (rule.seconds * number if isinstance(rule, Duration) else 0)

    def happens(self, number: int) -> bool:
        """A yearly leap day is left out of common years, where it would otherwise be clamped."""
        almanac, rule = self.axis.almanac, self.rule
        if not (almanac and isinstance(rule, Duration) and rule == Duration(years=rule.years)):
            return True
        date = almanac.date(self._first_day)
        return self.first.precision is Precision.YEAR or almanac.exists(
            date._replace(year=date.year + rule.years * number)
        )

    def precision(self) -> Precision:
        given, almanac = self.first.precision, self.axis.almanac
        rule = self.rule if isinstance(self.rule, Duration) else Duration(days=1)
        if given in TIMED or given is Precision.SESSION:
            return given
        if given not in DATED:
            if rule.seconds:
                return Precision.DAY_MINUTE
            return given if rule == Duration(weeks=rule.weeks) else Precision.DAY
        if rule.seconds:
            return Precision.DATE_MINUTE
        if rule == Duration(years=rule.years):
            return given
        if given is Precision.DATE or rule.weeks or rule.days or (almanac and almanac.is_intercalary(self._first_day)):
            return Precision.DATE
        # Years and months together can pass through a month that only leap years have, and end on a last day.
        has_leap_months = almanac and any(not month.days for month in almanac.calendar.months)
        return Precision.DATE if rule.years and has_leap_months else Precision.MONTH

    @property
    def _first_day(self) -> int:
        return self.axis.split(self.first.start)[0]

    def _day(self, number: int) -> int:
        axis, rule, day = self.axis, self.rule, self._first_day
        if not isinstance(rule, Duration):
            week, weekday = divmod(axis.week_count(day) + axis.first_weekday, axis.week_length)
            weeks, position = divmod(bisect_right(rule, weekday) + number - 1, len(rule))
            return axis.day_counted((week + weeks) * axis.week_length + rule[position] - axis.first_weekday)
        if axis.almanac and self.first.precision is Precision.YEAR and rule == Duration(years=rule.years):
            return axis.almanac.days.before(axis.almanac.date(day).year + rule.years * number)
        return rule.from_day(axis, day, number)


def check_every(reckoning: Reckoning, first: Time, every: str, *path: str | int) -> None:
    _series(reckoning.axis, first, every, *path)


def occurrences(
    reckoning: Reckoning, first: Time, every: str, after: int, through: int, *path: str | int
) -> Iterator[Time]:
    """Those that start later than `after` and no later than `through`, in order. A bad rule is refused at once."""
    return _between(_series(reckoning.axis, first, every, *path), after, through)


def _between(series: _Series, after: int, through: int) -> Iterator[Time]:
    precision, bound = series.precision(), 1
    while series.start(bound) <= after:
        bound *= 2
    for number in count(bisect_right(range(bound), after, key=series.start)):
        start = series.start(number)
        if start > through or not series.axis.reaches(start):
            return
        # A zone that skips a whole day puts two occurrences on the next.
        if start > after and series.happens(number):
            yield Time(start, precision)
            after = start


def _series(axis: Axis, first: Time, every: str, *path: str | int) -> _Series:
    with reading(every, *path) as phrase:
        series = _Series(axis, first, _rule(axis, phrase))
        axis.checked(series.start(1))
        return series


def _rule(axis: Axis, phrase: str) -> Duration | tuple[int, ...]:
    phrase = regex.sub(r"^(?:every|each|on) ", "", phrase)
    # A weekday's whole name comes before a duration, but its start does not: "week" is not short for "Weekend".
    if key(phrase) in map(key, axis.weekdays):
        return _weekdays(axis, [phrase])
    try:
        duration = parse_duration(axis, regex.sub(r"^other ", "2 ", _ADVERBS.get(phrase, phrase)))
    except PhraseError as error:
        if not axis.weekdays:
            raise
        parts = regex.split(r",? and |, ?| ?& ?", phrase)
        if all(axis.weekday_named(part) is None for part in parts):
            raise PhraseError(f"{error}, or name weekdays such as {axis.weekdays[0]}") from None
        return _weekdays(axis, parts)
    if duration.seconds % MINUTE:
        raise PhraseError("is not a whole number of minutes, and schedules are kept to the minute")
    return duration


def _weekdays(axis: Axis, names: list[str]) -> tuple[int, ...]:
    found = set()
    for name in names:
        if (weekday := axis.weekday_named(name)) is None:
            raise PhraseError(f"has {quoted(name)}, which is no weekday; the week has {listed(axis.weekdays, most=10)}")
        found.add(weekday)
    return tuple(sorted(found))
