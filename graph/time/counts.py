"""Times that are counted from the start of the story: "day 12", "day 12 14:30", "week 3", "session 4"."""

import regex

from graph.time.axis import MINUTE, Axis
from graph.time.hours import TimeOfDay, show_hour
from graph.time.phrases import NUMBER, PhraseError, number
from graph.time.times import Precision, Time

_COUNT = regex.compile(rf"(?P<unit>day|week|session) ?#?(?P<number>-?{NUMBER})\.?")


def parse_count(axis: Axis, phrase: str, hour: TimeOfDay | None) -> Time | None:
    """None when the phrase is not a count at all."""
    found = _COUNT.fullmatch(phrase)
    if found is None:
        return None
    unit, count = found["unit"], number(found["number"]) - 1
    precision = Precision(unit.upper())
    if not axis.takes(precision):
        raise PhraseError(f"counts {unit}s, but {accepted(axis)}")
    if hour is None:
        day = axis.day_counted(count * axis.week_length) if precision is Precision.WEEK else count
        return Time(axis.instant(day), precision)
    if precision is not Precision.DAY:
        raise PhraseError(f"gives a time of day to a whole {unit}")
    if hour.seconds % MINUTE:
        raise PhraseError("has seconds, but counted days are kept to the minute")
    return Time(axis.instant(count, hour.seconds), Precision.DAY_MINUTE)


def show_count(axis: Axis, time: Time) -> str:
    day, seconds = axis.split(time.start)
    match time.precision:
        case Precision.SESSION:
            return f"session {day + 1}"
        case Precision.WEEK:
            return f"week {axis.week_count(day) // axis.week_length + 1}"
        case Precision.DAY_MINUTE:
            return f"day {day + 1} {show_hour(seconds)}"
    return f"day {day + 1}"


def accepted(axis: Axis) -> str:
    """What to tell someone whose time is not on this axis."""
    if axis.counts_sessions:
        return "this universe counts sessions, as in “session 4”"
    if axis.zone:
        return "this universe uses ISO dates, as in “2024-03-15” or “2024-03-15T14:30”"
    if axis.almanac:
        return "this universe uses the dates of its calendar, or counts days as in “day 12”"
    return "this universe has no calendar and counts days, as in “day 12”, “day 12 14:30” or “week 3”"
