"""A calendar's dates, read as people write them and shown in one form."""

from typing import NamedTuple

import regex

from graph.time.almanac import Almanac, Date
from graph.time.axis import TIMED, Axis
from graph.time.calendars import Month
from graph.time.hours import TimeOfDay, show_hour
from graph.time.phrases import PhraseError, counting, number
from graph.time.times import Precision, Time
from graph.time.vocabulary import Kind, Term

# These match the kinds of a phrase's terms, in order.
_DAY = r"(?:d?(?P<day>N)|(?P<day>O)d?)"
_MARKED_YEAR = r"(?P<marked>y(?P<year>N)E?|(?P<year>N)E|(?:Ey?|yE)(?P<year>N)|(?P<year>O)yE?)"
_YEAR = rf"(?:{_MARKED_YEAR}|(?P<year>N))"
_ORDER = regex.compile(rf"(?:{_DAY}M|M{_DAY}?)?{_YEAR}|{_MARKED_YEAR}(?:{_DAY}M|M{_DAY}?)")
_YEARLESS = regex.compile(rf"(?:{_DAY}M|M{_DAY}?)E?")

_YEAR_FIRST = regex.compile(
    r"(?P<before>[^\d-]*)(?P<year>-?\d+)(?:-(?P<month>\d{1,3})(?:-(?P<day>\d+))?"
    r"|(?<=\d{3})(?P<mark>[/.])(?P<month>\d{1,3})(?P=mark)(?P<day>\d+))(?P<after>[ ,].*)?"
)
_YEAR_LAST = regex.compile(r"\d{1,2}(?:[/.]\d{1,2}[/.]\d+|-\d{1,2}-\d{3,})")


class _Written(NamedTuple):
    year: int
    month: int | None
    day: int | None
    marked: bool
    names: list[Term]


def parse_date(axis: Axis, almanac: Almanac, phrase: str, hour: TimeOfDay | None) -> tuple[int, Precision]:
    """The first day of what the phrase names, and its precision with the time of day."""
    written = _in_figures(almanac, phrase) or _in_words(almanac, phrase)
    if axis.zone and not written.marked and 0 <= written.year < 100:
        raise PhraseError("is ambiguous: write the year with all four figures")
    era = _only(written.names, Kind.ERA)
    year = almanac.eras.year(written.year, None if era is None else almanac.calendar.eras[era])
    day, precision = _first_day(almanac, year, written.month, written.day)
    weekday = _only(written.names, Kind.WEEKDAY)
    if precision is not Precision.DATE and (hour or weekday is not None):
        raise PhraseError(f"gives a {'time of day' if hour else 'weekday'} to a whole {precision.lower()}")
    if weekday is not None and weekday != (actual := axis.weekday(day)):
        truth = "outside the week" if actual is None else f"a {axis.weekdays[actual]}"
        raise PhraseError(f"has the wrong weekday: that day is {truth}")
    if hour:
        precision = Precision.DATE_SECOND if hour.to_the_second else Precision.DATE_MINUTE
    return day, precision


def show_date(axis: Axis, almanac: Almanac, time: Time) -> str:
    day, seconds = axis.split(time.start)
    date = almanac.date(day)
    month, year = almanac.calendar.months[date.month], almanac.eras.show(date.year)
    if time.precision is Precision.YEAR:
        return f"Year {year}"
    if time.precision is Precision.MONTH:
        unclear = year.isdecimal() and _could_be_a_day(month, int(year))
        return f"{month.name}, Year {year}" if unclear else f"{month.name} {year}"
    shown = f"{month.name} {year}" if month.is_single_day else f"{date.day + 1} {month.name} {year}"
    if time.precision in TIMED:
        return f"{shown} {show_hour(seconds, to_the_second=time.precision is Precision.DATE_SECOND)}"
    return shown


def _in_figures(almanac: Almanac, phrase: str) -> _Written | None:
    if _YEAR_LAST.fullmatch(phrase):
        raise PhraseError("is ambiguous: day and month come in either order; name the month, or write year-month-day")
    found = _YEAR_FIRST.fullmatch(phrase)
    if found is None:
        return None
    names = [*almanac.vocabulary.terms(found["before"]), *almanac.vocabulary.terms(found["after"] or "")]
    if any(term.kind not in (Kind.ERA, Kind.WEEKDAY) for term in names):
        return None
    numbered = [at for at, month in enumerate(almanac.calendar.months) if not month.intercalary]
    if not 1 <= int(found["month"]) <= len(numbered):
        raise PhraseError(f"is impossible: a year has {counting(len(numbered), 'month')}")
    day = int(found["day"]) if found["day"] else None
    return _Written(int(found["year"]), numbered[int(found["month"]) - 1], day, len(found["year"]) > 3, names)


def _in_words(almanac: Almanac, phrase: str) -> _Written:
    names = list(almanac.vocabulary.terms(phrase))
    terms = [term for term in names if term.kind is not Kind.WEEKDAY]
    if _kinds(terms) in ("MN", "MNE") and regex.fullmatch(r"\d\d?,\d{3}\+?", terms[1].text):
        # After a month, the comma of "Harvest 15,342" parts a day from a year rather than thousands.
        terms[1:2] = [Term(Kind.NUMBER, number(part)) for part in terms[1].text.split(",")]
    kinds, example = _kinds(terms), _example(almanac)
    found = _ORDER.fullmatch(kinds)
    if found is None:
        cause = "is ambiguous: it has no year" if _YEARLESS.fullmatch(kinds) else "is not a date"
        raise PhraseError(f"{cause}; write one such as “{example}”")
    year, month = terms[found.start("year")].value, _only(terms, Kind.MONTH)
    day = terms[found.start("day")].value if found["day"] else None
    if not found["marked"] and day is None:
        if month is None:
            raise PhraseError(f"is ambiguous: a number alone could be a day or a year; write one such as “{example}”")
        if _could_be_a_day(named := almanac.calendar.months[month], year):
            raise PhraseError(
                f"is ambiguous: {year} could be a day or a year; add the year, or write “{named.name}, Year {year}”"
            )
    return _Written(year, month, day, bool(found["marked"]), names)


def _first_day(almanac: Almanac, year: int, month: int | None, day: int | None) -> tuple[int, Precision]:
    if month is None:
        return almanac.days.before(year), Precision.YEAR
    named, date = almanac.calendar.months[month], Date(year, month, 0 if day is None else day - 1)
    if almanac.exists(date):
        return almanac.day(date), Precision.MONTH if day is None and not named.is_single_day else Precision.DATE
    if date.day < 0:
        raise PhraseError("is impossible: the days of a month start at 1")
    length = almanac.days.within(year, month)
    cause = f"{named.name} has {counting(length, 'day')}" if length else f"{named.name} falls only in leap years"
    if date.day < named.most_days:
        cause += f"{' in a common year' if length else ''}, and {almanac.eras.show(year)} is not a leap year"
    raise PhraseError(f"is impossible: {cause}")


def _could_be_a_day(month: Month, figure: int) -> bool:
    return 1 <= figure <= month.most_days and not month.is_single_day


def _kinds(terms: list[Term]) -> str:
    return "".join(term.kind for term in terms)


def _only(terms: list[Term], kind: Kind) -> int | None:
    values = {term.value for term in terms if term.kind is kind}
    if len(values) > 1:
        raise PhraseError(f"names more than one {kind.name.lower()}")
    return next(iter(values), None)


def _example(almanac: Almanac) -> str:
    month = next(month for month in almanac.calendar.months if month.days and not month.intercalary)
    return f"{min(15, month.days)} {month.name} {almanac.eras.show(1200)}"
