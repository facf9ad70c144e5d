from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graph.time.almanac import Almanac, Date
from graph.time.calendars import Calendar
from graph.time.reckoning import Reckoning
from graph.time.times import Precision, Time
from tests.graph.time.almanacs import DAY, IMPERIAL, TWO_WAYS, calendars, imperial, problem_of

LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
EARTHLIKE = Reckoning(
    calendar=Calendar.read(
        {
            "name": "Earthlike",
            "months": [
                {"name": f"Moon {letter}", "days": days, "leapDays": int(days == 28)}
                for letter, days in zip("ABCDEFGHIJKL", LENGTHS, strict=True)
            ],
            "weekdays": [f"Sol {letter}" for letter in "ABCDEFG"],
            "leapYears": [{"every": 4}, {"every": 100, "skip": True}, {"every": 400}],
        }
    )
)


def months(*names, **fields):
    return {"months": [{"name": name, "days": 30} | fields for name in names]}


def test_a_calendar_survives_storage_and_can_be_a_key():
    calendar = Calendar.read(IMPERIAL | {"eras": TWO_WAYS, "firstWeekday": "restday"})
    assert {calendar: 1}[Calendar.model_validate_json(calendar.model_dump_json(by_alias=True))]


def test_a_null_field_takes_its_default():
    sent = {"name": "Bare", **months("Only", leapDays=None), "eras": None, "hoursPerDay": None}
    assert Calendar.read(sent) == Calendar.read({"name": "Bare", **months("Only")})


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"months": []}, "months", "no days"),
        (months("Feast", intercalary=True), "months", "no days"),
        (months("Doré", "DORE"), "months", "could not tell from “Doré”"),
        (months("Long", "Longer", days=6_000), "months", "the limit is 10,000"),
        ({"months": [{"name": "Full", "days": 3}, {"name": "Void", "days": 0}]}, "months", "no days in any year"),
        ({"leapYears": []}, "months", "no rule in leapYears"),
        (months("Month 1"), "months.0.name", "spell it out"),
        (months("Year"), "months.0.name", "already has a meaning"),
        (months("Cold, Dark"), "months.0.name", "comma"),
        (months("***"), "months.0.name", "no letter"),
        (months("Thaw", days=-1), "months.0.days", "greater than or equal to 0"),
        ({"weekdays": ["Harvest"]}, "weekdays", "from a month"),
        ({"firstWeekday": "Friday"}, "firstWeekday", "not one of the weekdays"),
        ({"leapYears": [{"every": 997}, {"every": 991}]}, "leapYears", "100,000 years"),
        ({"eras": [{"name": "Old", "abbreviation": "Moonday", "firstYear": 1}]}, "eras", "from a weekday"),
        ({"eras": [{"name": name, "firstYear": 5} for name in ("Old", "New")]}, "eras", "the same year"),
        ({"eras": TWO_WAYS, "hasYearZero": False}, "eras", "-1 comes before 1"),
        ({"hoursPerDay": 0}, "hoursPerDay", "greater than or equal to 1"),
    ],
)
def test_an_unusable_calendar_is_refused_at_the_field_at_fault(changes, field, cause):
    problem = problem_of(Calendar.read, IMPERIAL | changes, "calendar")
    assert ".".join(problem.field) == f"calendar.{field}"
    assert cause in problem.message


@given(st.dates())
def test_a_gregorian_shaped_calendar_agrees_with_datetime(day):
    time = Time((day.toordinal() - 1) * DAY, Precision.DATE)
    assert EARTHLIKE.parse(day.isoformat()) == time
    assert EARTHLIKE.show(time) == f"{day.day} Moon {'ABCDEFGHIJKL'[day.month - 1]} {day.year}"
    assert EARTHLIKE.weekday(time.start) == f"Sol {'ABCDEFG'[day.weekday()]}"


def test_a_far_year_repeats_its_cycle():
    cycle = date(401, 1, 1).toordinal() - 1
    assert EARTHLIKE.parse("Year -199,999,999").start == -500_000 * cycle * DAY


@settings(max_examples=40)
@given(calendars())
def test_the_arithmetic_agrees_with_walking_through_the_months(calendar):
    almanac = Almanac(calendar)
    day = almanac.days.before(-9)
    for year in range(-9, 10):
        rules = [rule for rule in calendar.leap_years if (year - rule.offset) % rule.every == 0]
        assert (day == 0) == (year == 1)
        for at, month in enumerate(calendar.months):
            if length := month.days + (month.leap_days if rules and not rules[-1].skip else 0):
                assert almanac.date(day) == Date(year, at, 0)
                assert almanac.date(day + length - 1) == Date(year, at, length - 1)
            day += length


def test_the_week_stands_still_over_intercalary_days():
    reckoning = imperial(firstWeekday="Windsday")
    assert reckoning.weekday(0) == "Windsday"
    eve = reckoning.parse("31 Sun's Height 4").start
    assert [reckoning.weekday(eve + days * DAY) for days in range(4)] == ["Tirsday", None, None, "Windsday"]


def test_without_a_year_zero_minus_one_comes_before_one():
    reckoning = imperial(hasYearZero=False)
    assert reckoning.end(reckoning.parse("Year -1")) == 0
    assert "no year 0" in problem_of(reckoning.parse, "Year 0").message
