"""The calendars that the tests of story time share, and a way to draw random ones."""

import pytest
from hypothesis import strategies as st

from graph.errors import ErrorCode, RefusedError
from graph.time.calendars import Calendar
from graph.time.reckoning import Policy, Reckoning

DAY = 86_400

IMPERIAL = {
    "name": "Imperial",
    "months": [
        {"name": "Deep Winter", "days": 30},
        {"name": "Thaw", "days": 28, "leapDays": 1},
        {"name": "Sun’s Height", "days": 31},
        {"name": "Midsummer", "days": 1, "intercalary": True},
        {"name": "Shieldmeet", "days": 0, "leapDays": 1, "intercalary": True},
        {"name": "Harvest", "days": 30},
        {"name": "Harrow", "days": 30},
        {"name": "Frimaire Doré", "days": 30},
        {"name": "Снежень", "days": 30},
        {"name": "The Fading", "days": 31},
    ],
    "weekdays": ["Moonday", "Tirsday", "Windsday", "Thunderday", "Restday"],
    "leapYears": [{"every": 4}],
}
TWO_WAYS = [
    {"name": "After the Reckoning", "abbreviation": "AR", "firstYear": 1},
    {"name": "Before the Reckoning", "abbreviation": "BR", "firstYear": 0, "backwards": True},
]
AGES = [{"name": "First Age", "firstYear": 1}, {"name": "Second Age", "abbreviation": "2E", "firstYear": 501}]


def imperial(**changes):
    return Reckoning(calendar=Calendar.read(IMPERIAL | changes))


DAYS = Reckoning()
SESSIONS = Reckoning(Policy.GAME)
LONDON = Reckoning(Policy.REAL, "Europe/London")
EMPIRE = imperial()


def problem_of(call, *arguments):
    with pytest.raises(RefusedError) as refused:
        call(*arguments)
    assert refused.value.code == ErrorCode.INVALID
    return refused.value.problems[0]


# Names that begin one another, or that look like other parts of a date.
_MONTHS = ["Sun", "Sun's Dawn", "Year Day", "The Fading", "Fading", "High Noon", "2nd Seed", "Seed", "霜月", "Mid-Év"]
_ERAS = ["AM", "3E", "E", "Year of the Ox", "Midnight"]


@st.composite
def calendars(draw):
    def few(names, least):
        return names[draw(st.integers(0, len(names) - max(least, 1))) :][: draw(st.integers(least, 5))]

    months = []
    for name in few(_MONTHS, 1):
        days = draw(st.sampled_from([0, 1, 2, 30, 400]))
        leap_days = draw(st.integers(0 if days else 1, 2))
        months.append({"name": name, "days": days, "leapDays": leap_days, "intercalary": draw(st.booleans())})
    months.insert(draw(st.integers(0, len(months))), {"name": "Harvest", "days": draw(st.integers(1, 40))})
    rule = st.fixed_dictionaries({"every": st.integers(2, 9), "offset": st.integers(-3, 3), "skip": st.booleans()})
    weekdays = ["Oneday", "Twoday", "Threeday"][: draw(st.integers(0, 3))]
    eras = [
        {"name": name, "firstYear": (at * 7 + draw(st.integers(1, 7))) * 2 - 31, "backwards": draw(st.booleans())}
        for at, name in enumerate(few(_ERAS, 0))
    ]
    return Calendar.read(
        {
            "name": "Drawn",
            "months": months,
            "leapYears": [{"every": 4}, *draw(st.lists(rule, max_size=2))],
            "weekdays": weekdays,
            "firstWeekday": draw(st.sampled_from([None, *weekdays])),
            "eras": eras,
            "hasYearZero": draw(st.booleans()),
            "hoursPerDay": draw(st.sampled_from([24, 1, 30, 100])),
        }
    )
