from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graph.errors import RefusedError
from graph.time.reckoning import Policy, Reckoning, check_zone
from graph.time.times import Precision, Time
from tests.graph.time.almanacs import (
    AGES,
    DAY,
    DAYS,
    EMPIRE,
    IMPERIAL,
    LONDON,
    SESSIONS,
    TWO_WAYS,
    calendars,
    imperial,
    problem_of,
)

RECKONED, AGED = imperial(eras=TWO_WAYS), imperial(eras=AGES)
ZONES = ["UTC", "Europe/London", "America/Sao_Paulo", "Pacific/Apia", "Australia/Lord_Howe", "Asia/Kathmandu"]


@pytest.mark.parametrize(
    ("reckoning", "shown", "precision", "spellings"),
    [
        (DAYS, "day 12", "DAY", [" DAY  12 ", "day12"]),
        (DAYS, "day -3", "DAY", ["day −3"]),
        (DAYS, "day 1200 14:30", "DAY_MINUTE", ["Day 1,200 at 2:30 p.m.", "day 1200, 14:30:00"]),
        (DAYS, "week 0", "WEEK", []),
        (SESSIONS, "session 4", "SESSION", ["Session #4"]),
        (EMPIRE, "day 12", "DAY", []),
        (EMPIRE, "week 300", "WEEK", []),
        (
            EMPIRE,
            "15 Harvest 342",
            "DATE",
            [
                "Day 15 of Harvest, Year 342",
                "15  harvest 342",
                "the 15th day of HARVEST in the year 342",
                "Harvest 15, 342",
                "Harvest 15,342",
                "Year 342, Harvest 15th",
                "342-04-15",
                "15 harv. 342",
                "Thunderday, 15 Harvest 342",
            ],
        ),
        (EMPIRE, "15 Harvest 342 14:00", "DATE_MINUTE", ["Harvest 15, 342 at 2 pm", "342-04-15T14:00"]),
        (EMPIRE, "15 Harvest 342 12:00:05", "DATE_SECOND", []),
        (EMPIRE, "1 Sun’s Height 3", "DATE", ["1st of suns height 3", "1 Sun's H 3"]),
        (EMPIRE, "2 Frimaire Doré -7", "DATE", ["2 frimaire-dore -7", "-7-06-02"]),
        (EMPIRE, "3 Снежень 9", "DATE", ["3 СНЕЖ 9"]),
        (EMPIRE, "Midsummer 1", "DATE", ["1 Midsummer 1"]),
        (EMPIRE, "Shieldmeet 344", "DATE", []),
        (EMPIRE, "The Fading 342", "MONTH", ["fading 342", "342-08"]),
        (EMPIRE, "Harvest, Year 15", "MONTH", ["Harvest of year 15"]),
        (EMPIRE, "Year 10191", "YEAR", ["year 10,191"]),
        (RECKONED, "15 Harvest 342 AR", "DATE", ["15th of Harvest 342 AR", "15 Harvest 342", "342-04-15 AR"]),
        (RECKONED, "Year 342 BR", "YEAR", ["342 BR", "342br", "342 B.R.", "342 before the reckoning", "Year -341"]),
        (RECKONED, "Harvest 15 AR", "MONTH", []),
        (AGED, "15 Harvest 33 2E", "DATE", ["Harvest 15, 2E 33", "15 Harvest, 33rd year of the Second Age"]),
        (AGED, "Year -2 First Age", "YEAR", []),
        (imperial(hoursPerDay=30), "day 2 29:59", "DAY_MINUTE", []),
        (LONDON, "2024", "YEAR", ["year 2024"]),
        (LONDON, "2024-03", "MONTH", ["March 2024"]),
        (
            LONDON,
            "2024-03-15",
            "DATE",
            ["15 March 2024", "March 15, 2024", "Fri 15 Mar 2024", "20240315", "2024/03/15"],
        ),
        (LONDON, "0012-03-15", "DATE", []),
        (LONDON, "2024-07-15T14:30", "DATE_MINUTE", ["2024-07-15T13:30Z", "2024-07-15 09:30-04:00", "20240715T1330Z"]),
        (LONDON, "2024-07-15T14:30:05", "DATE_SECOND", ["2024-07-15T13:30:05.250+00:00"]),
        (LONDON, "2024-10-27T01:30+01:00", "DATE_MINUTE", ["2024-10-27T00:30Z"]),
        (LONDON, "1800-01-01T12:00Z", "DATE_MINUTE", []),
    ],
)
def test_every_spelling_of_a_time_is_shown_in_one_form(reckoning, shown, precision, spellings):
    for text in (shown, *spellings):
        time = reckoning.parse(text)
        assert (reckoning.show(time), time.precision) == (shown, precision), text


@pytest.mark.parametrize(
    ("reckoning", "text", "cause"),
    [
        (DAYS, "session 4", "counts days"),
        (DAYS, "2024-03-15", "has no calendar"),
        (DAYS, "day 3 24:00", "last minute is 23:59"),
        (DAYS, "day 3 13 pm", "from 1 to 12"),
        (DAYS, "day 3 12:60", "up to 59"),
        (DAYS, "day 3 12:00:01", "kept to the minute"),
        (DAYS, "week 3 12:00", "whole week"),
        (DAYS, "day " + "9" * 30, "out of range"),
        (DAYS, "day " + "9" * 5_000, "the limit is 400"),
        (DAYS, " ", "is empty"),
        (SESSIONS, "day 3", "counts sessions"),
        (EMPIRE, "31 Harvest 342", "Harvest has 30 days"),
        (EMPIRE, "0 Harvest 342", "start at 1"),
        (EMPIRE, "29 Thaw 342", "342 is not a leap year"),
        (EMPIRE, "Shieldmeet 342", "only in leap years"),
        (EMPIRE, "342-09-01", "a year has 8 months"),
        (EMPIRE, "15 Harvest", "no year"),
        (EMPIRE, "15 Har 342", "begins Harvest and Harrow"),
        (EMPIRE, "Harvest 15", "a day or a year"),
        (EMPIRE, "342", "a day or a year"),
        (EMPIRE, "15 Smarch 342", "“smarch”, which is no month"),
        (EMPIRE, "Moonday 15 Harvest 342", "is a Thunderday"),
        (EMPIRE, "Moonday Midsummer 342", "outside the week"),
        (EMPIRE, "Harvest 342 14:00", "whole month"),
        (AGED, "Year 342", "which era"),
        (AGED, "501 First Age", "First Age has 500 years"),
        (RECKONED, "0 BR", "start at 1"),
        (imperial(hoursPerDay=30), "day 2 2 pm", "30 hours"),
        (LONDON, "day 3", "ISO dates"),
        (LONDON, "2024-W11", "2024-03-15T14:30"),
        (LONDON, "03/04/2024", "ambiguous"),
        (LONDON, "15 March 24", "four figures"),
        (LONDON, "1900-02-29", "not a leap year"),
        (LONDON, "10000-01-01", "out of range"),
        (LONDON, "2024-03-31T01:30", "clocks go forward"),
        (LONDON, "2024-10-27T01:30", "+01:00 or +00:00"),
        (Reckoning(Policy.REAL, "Pacific/Apia"), "2011-12-30", "skipped that day"),
    ],
)
def test_a_time_that_cannot_be_placed_is_refused_with_the_cause(reckoning, text, cause):
    problem = problem_of(reckoning.parse, text, "changes", 2, "validFrom")
    assert cause in problem.message
    assert problem.field == ("changes", "2", "validFrom")


def test_every_kind_of_count_starts_at_instant_zero():
    firsts = [(DAYS, "day 1"), (DAYS, "week 1"), (SESSIONS, "session 1"), (EMPIRE, "Year 1")]
    assert {reckoning.parse(text).start for reckoning, text in [*firsts, (Reckoning(Policy.REAL), "0001")]} == {0}


@pytest.mark.parametrize(
    ("reckoning", "text", "length"),
    [
        (DAYS, "week 3", 7 * DAY),
        (DAYS, "day 3 10:00", 60),
        (SESSIONS, "session 3", DAY),
        (EMPIRE, "Thaw 344", 29 * DAY),
        (EMPIRE, "Year 344", 243 * DAY),
        (LONDON, "2024-03-31", DAY - 3_600),
        (LONDON, "9999", 365 * DAY),
    ],
)
def test_a_time_lasts_as_long_as_its_precision(reckoning, text, length):
    time = reckoning.parse(text)
    assert reckoning.end(time) - time.start == length


def test_the_clock_shows_a_day_on_its_boundary_and_otherwise_the_minute():
    assert [DAYS.show(DAYS.time_at(at)) for at in (DAY, DAY + 59, -1)] == ["day 2", "day 2 00:00", "day 0 23:59"]
    assert SESSIONS.time_at(DAY + 5) == Time(DAY, Precision.SESSION)
    assert EMPIRE.show(EMPIRE.time_at(0)) == "1 Deep Winter 1"


@settings(max_examples=60)
@given(calendars(), st.integers(-40, 40) | st.integers(-(10**6), 10**6), st.integers(0, 10**9))
def test_whatever_is_shown_in_a_calendar_parses_back(calendar, year, into):
    reckoning = Reckoning(calendar=calendar)
    axis, almanac = reckoning.axis, reckoning.axis.almanac
    start = axis.instant(almanac.days.before(year))
    instant = start + into % (axis.instant(almanac.days.before(year + 1)) - start)
    day, seconds = axis.split(instant)
    date = almanac.date(day)
    month = Precision.DATE if calendar.months[date.month].is_single_day else Precision.MONTH
    week = axis.day_counted(axis.week_count(day) // axis.week_length * axis.week_length)
    for time in [
        Time(start, Precision.YEAR),
        Time(axis.instant(day - date.day), month),
        Time(axis.instant(week), Precision.WEEK),
        *(Time(instant - seconds, each) for each in (Precision.DATE, Precision.DAY)),
        *(Time(instant - seconds % 60, each) for each in (Precision.DATE_MINUTE, Precision.DAY_MINUTE)),
        Time(instant, Precision.DATE_SECOND),
    ]:
        assert reckoning.parse(reckoning.show(time)) == time
        assert time.start <= instant < reckoning.end(time)
        assert not reckoning.moves(reckoning, time)


@given(st.sampled_from(ZONES), st.integers(-150 * 365 * DAY, 50 * 365 * DAY))
def test_the_iso_clock_agrees_with_datetime(zone, since):
    reckoning = Reckoning(Policy.REAL, zone)
    moment = (datetime(2000, 1, 1, tzinfo=UTC) + timedelta(seconds=since)).astimezone(ZoneInfo(zone))
    time = Time(reckoning.instant_of(moment), Precision.DATE_SECOND)
    assert reckoning.parse(moment.isoformat()) == time
    assert moment.isoformat().startswith(reckoning.show(time))
    for each in (time, reckoning.time_at(time.start)):
        assert reckoning.parse(reckoning.show(each)) == each


@pytest.mark.parametrize("zone", ["America/New_York", "Asia/Tokyo"])
def test_an_iso_clock_that_was_never_set_can_be_shown(zone):
    reckoning = Reckoning(Policy.REAL, zone)
    assert reckoning.parse(reckoning.show(reckoning.time_at(0))) == reckoning.time_at(0)


PIECES = [*"0123456789 -,.:/+t²٣", "day ", "year ", " harvest ", " march ", " 2e", "th", " pm", "z", " and ", "half "]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_a_muddled_phrase_is_understood_or_refused(text):
    for reckoning in (DAYS, SESSIONS, LONDON, AGED):
        with suppress(RefusedError):
            assert reckoning.show(reckoning.parse(text))
        with suppress(RefusedError):
            assert reckoning.after(0, text) > 0


def test_a_zone_is_kept_in_its_own_spelling():
    assert [check_zone(name) for name in ("utc", "america/new york")] == ["UTC", "America/New_York"]
    for name in ("Mars/Olympus", "localtime", ""):
        assert problem_of(check_zone, name, "zone").field == ("zone",)


def with_month(at, **changes):
    return imperial(months=[month | changes if each == at else month for each, month in enumerate(IMPERIAL["months"])])


@pytest.mark.parametrize(
    ("before", "after", "text", "moved"),
    [
        (DAYS, EMPIRE, "day 400 10:00", False),
        (DAYS, EMPIRE, "week 3", True),
        (DAYS, imperial(hoursPerDay=30), "day 1", True),
        (DAYS, SESSIONS, "day 1", True),
        (DAYS, LONDON, "day 1", True),
        (EMPIRE, DAYS, "day 9", False),
        (EMPIRE, DAYS, "Year 1", True),
        (EMPIRE, with_month(5, name="Reaping"), "15 Harvest 342", False),
        (EMPIRE, imperial(weekdays=["Work", "Rest"]), "15 Harvest 342", False),
        (EMPIRE, with_month(5, days=31), "15 Harvest 1", False),
        (EMPIRE, with_month(5, days=31), "Harvest, Year 1", True),
        (EMPIRE, with_month(5, days=31), "15 Harvest 2", True),
        (EMPIRE, RECKONED, "Year 342", False),
        (EMPIRE, AGED, "Year 342", False),
        (EMPIRE, AGED, "Year 600", True),
        (LONDON, Reckoning(Policy.REAL), "2024-01-15", False),
        (LONDON, Reckoning(Policy.REAL), "2024-07-15T10:00", True),
    ],
)
def test_an_edit_moves_only_times_that_would_read_differently(before, after, text, moved):
    assert before.moves(after, before.parse(text)) is moved
