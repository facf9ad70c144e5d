"""The dates of the real world: ISO 8601 and its written forms, in a time zone."""

from functools import cache
from zoneinfo import ZoneInfo

import regex

from graph.time.almanac import Almanac
from graph.time.axis import EARTH_DAY, HOUR, MINUTE, TIMED, Axis
from graph.time.calendars import Calendar
from graph.time.counts import accepted, parse_count
from graph.time.dates import parse_date
from graph.time.hours import show_hour, split_hour
from graph.time.phrases import PhraseError
from graph.time.times import Precision, Time
from graph.time.zones import instants_at

# Spelled out because the standard library's names follow the machine's locale.
_MONTHS = "January February March April May June July August September October November December"
_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_OFFSET = regex.compile(
    r"(?<=:\d\d(?:[.,]\d+)?|\d ?[ap]m) ?"
    r"(?:z|utc|gmt|(?:utc|gmt)?(?P<sign>[+-])(?P<hour>\d\d?)(?::?(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?)?)$"
)
_WEEK_OR_BARE_HOUR = regex.compile(r"\d{4}-?w\d|\d{4}-\d\d-\d\dt")
_BASIC = regex.compile(r"^(\d{4})(\d\d)(\d\d)(?:t(\d\d)(\d\d)(\d\d)?)?(?=$|[z+.-])")


@cache
def gregorian() -> Almanac:
    months = [
        {"name": name, "days": days, "leapDays": int(name == "February")}
        for name, days in zip(_MONTHS.split(), _LENGTHS, strict=True)
    ]
    leap_years = [{"every": 4}, {"every": 100, "skip": True}, {"every": 400}]
    raw = {"name": "Gregorian", "months": months, "weekdays": _WEEKDAYS, "leapYears": leap_years}
    return Almanac(Calendar.read(raw))


def parse_iso(axis: Axis, zone: ZoneInfo, phrase: str) -> Time:
    phrase, offset = _split_offset(_BASIC.sub(_extended, phrase))
    phrase, hour = split_hour(axis, phrase)
    if counted := parse_count(axis, phrase, hour):
        return counted
    if _WEEK_OR_BARE_HOUR.match(phrase):
        raise PhraseError(f"is not a calendar date with hours and minutes; {accepted(axis)}")
    day, precision = parse_date(axis, gregorian(), regex.sub(r"^(?=\d{4}$)", "year ", phrase), hour)
    if hour is None:
        start = axis.instant(day)
        if precision is Precision.DATE and axis.split(start)[0] != day:
            raise PhraseError(f"never happens in {zone.key}, which skipped that day")
        return Time(start, precision)
    local = day * EARTH_DAY + hour.seconds
    instants = instants_at(zone, local) if offset is None else [local - offset]
    if not instants:
        raise PhraseError(f"never happens in {zone.key}: the clocks go forward past it; give another time or an offset")
    if len(instants) > 1:
        offsets = " or ".join(_show_offset(local - instant) for instant in instants)
        raise PhraseError(f"happens twice in {zone.key}, as the clocks go back; add the offset {offsets}")
    return Time(instants[0], precision)


def show_iso(axis: Axis, zone: ZoneInfo, time: Time) -> str:
    local, suffix = axis.local(time.start), ""
    if time.precision is Precision.DATE_MINUTE and local % MINUTE:
        # Before standard time a zone's offset had seconds, so a minute of UTC is no minute there.
        local, suffix = time.start, "Z"
    elif len(instants_at(zone, local)) > 1:
        suffix = _show_offset(local - time.start)
    day, seconds = divmod(local, EARTH_DAY)
    year, month, position = gregorian().date(day)
    parts = [f"{year:04}", f"{month + 1:02}", f"{position + 1:02}"]
    shown = "-".join(parts[: {Precision.YEAR: 1, Precision.MONTH: 2}.get(time.precision, 3)])
    if time.precision in TIMED:
        return f"{shown}T{show_hour(seconds, to_the_second=time.precision is Precision.DATE_SECOND)}{suffix}"
    return shown


def _extended(basic: regex.Match[str]) -> str:
    date, hour = "-".join(basic.groups()[:3]), ":".join(filter(None, basic.groups()[3:]))
    return f"{date}t{hour}" if hour else date


def _split_offset(phrase: str) -> tuple[str, int | None]:
    found = _OFFSET.search(phrase)
    if found is None:
        return phrase, None
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if hour > 23:
        raise PhraseError("is impossible: an offset is less than 24 hours")
    return phrase[: found.start()], (hour * HOUR + minute * MINUTE + second) * (-1 if found["sign"] == "-" else 1)


def _show_offset(offset: int) -> str:
    return ("-" if offset < 0 else "+") + show_hour(abs(offset), to_the_second=bool(offset % MINUTE))
