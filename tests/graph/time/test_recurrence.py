from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graph.time.reckoning import Policy, Reckoning
from graph.time.recurrence import check_every, occurrences
from graph.time.times import BEGINNING, END_OF_TIME
from tests.graph.time.almanacs import DAY, DAYS, EMPIRE, LONDON, SESSIONS, calendars, imperial, problem_of

SAO_PAULO, APIA = Reckoning(Policy.REAL, "America/Sao_Paulo"), Reckoning(Policy.REAL, "Pacific/Apia")


def opening(reckoning, first, every, most, after=BEGINNING):
    return list(islice(occurrences(reckoning, first, every, after, END_OF_TIME), most))


@pytest.mark.parametrize(
    ("reckoning", "first", "every", "expected"),
    [
        (DAYS, "day 2", "every 3 days", ["day 2", "day 5", "day 8"]),
        (DAYS, "week 2", "every other week", ["week 2", "week 4", "week 6"]),
        (DAYS, "week 2", "daily", ["day 8", "day 9", "day 10"]),
        (DAYS, "day 1", "18 hours", ["day 1 00:00", "day 1 18:00", "day 2 12:00"]),
        (SESSIONS, "session 2", "session", ["session 2", "session 3", "session 4"]),
        (EMPIRE, "Year 342", "monthly", ["Deep Winter 342", "Thaw 342", "Sun’s Height 342", "Harvest 342"]),
        (EMPIRE, "Shieldmeet 344", "yearly", ["Shieldmeet 344", "Shieldmeet 348", "Shieldmeet 352"]),
        (EMPIRE, "30 Sun's Height 344", "weekly", ["30 Sun’s Height 344", "4 Harvest 344", "9 Harvest 344"]),
        (EMPIRE, "day 2", "Moonday", ["day 2", "day 6", "day 11"]),
        (imperial(weekdays=["Workday", "Weekend"]), "day 1", "week", ["day 1", "day 3", "day 5"]),
        (LONDON, "2024-01-31", "month", ["2024-01-31", "2024-02-29", "2024-03-31", "2024-04-30"]),
        (LONDON, "2096-02-29", "year", ["2096-02-29", "2104-02-29", "2108-02-29"]),
        (LONDON, "2024-03-25T19:00", "weekly", ["2024-03-25T19:00", "2024-04-01T19:00"]),
        (LONDON, "2024-03-28T19:00", "every Monday and Thu", ["2024-03-28T19:00", "2024-04-01T19:00"]),
        (SAO_PAULO, "2018-11-04", "daily", ["2018-11-04", "2018-11-05"]),
        (APIA, "2011-12-29", "daily", ["2011-12-29", "2011-12-31", "2012-01-01"]),
    ],
)
def test_a_schedule_repeats_without_drifting(reckoning, first, every, expected):
    assert opening(reckoning, reckoning.parse(first), every, len(expected)) == list(map(reckoning.parse, expected))


def test_the_range_leaves_out_its_start_and_takes_in_its_end():
    found = occurrences(DAYS, DAYS.parse("day 1"), "daily", DAY, 3 * DAY)
    assert list(map(DAYS.show, found)) == ["day 3", "day 4"]


def test_a_far_range_is_reached_without_passing_through_the_years_between():
    after = EMPIRE.parse("Year 400,000,000").start
    [found] = opening(EMPIRE, EMPIRE.parse("15 Harvest 1"), "monthly", 1, after)
    assert EMPIRE.show(found) == "15 Deep Winter 400000000"


def test_a_schedule_ends_with_the_axis():
    assert len(opening(LONDON, LONDON.parse("9998"), "yearly", 5)) == 2
    assert opening(LONDON, LONDON.parse("2024"), "minute", 5, END_OF_TIME) == []


@settings(max_examples=60)
@given(
    calendars(),
    st.sampled_from(["year", "month", "day", "week"]),
    st.integers(-3_000, 3_000),
    st.sampled_from(["year", "month", "1 year 1 month", "2 weeks", "3 days", "1 day 90 minutes", "Oneday"]),
)
def test_occurrences_are_in_order_can_be_written_and_do_not_depend_on_the_range(calendar, unit, day, every):
    reckoning = Reckoning(calendar=calendar)
    almanac = reckoning.axis.almanac
    date = almanac.date(day)
    year = f"Year {almanac.eras.show(date.year)}"
    texts = {"year": year, "month": f"{calendar.months[date.month].name}, {year}"}
    first = reckoning.parse(texts.get(unit, f"{unit} {day}"))
    every = "weekly" if every == "Oneday" and not calendar.weekdays else every
    found = opening(reckoning, first, every, 6)
    assert found[0].start == first.start
    assert found == sorted(set(found))
    assert [reckoning.parse(reckoning.show(time)).start for time in found] == [time.start for time in found]
    assert opening(reckoning, first, every, 3, found[2].start) == found[3:]


@pytest.mark.parametrize(
    ("reckoning", "every", "cause"),
    [
        (DAYS, "monthly", "needs a calendar"),
        (DAYS, "Monday", "no unit of time"),
        (DAYS, "90 seconds", "whole number of minutes"),
        (DAYS, "0 days", "must be positive"),
        (SESSIONS, "weekly", "counts sessions"),
        (EMPIRE, "Moonday and Friday", "“friday”, which is no weekday"),
        (EMPIRE, "sometimes", "weekdays such as Moonday"),
        (LONDON, "20,000 years", "out of range"),
    ],
)
def test_a_bad_rule_is_refused_with_the_cause(reckoning, every, cause):
    problem = problem_of(check_every, reckoning, reckoning.time_at(0), every, "every")
    assert cause in problem.message
    assert problem.field == ("every",)
