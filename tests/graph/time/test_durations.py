import pytest

from tests.graph.time.almanacs import DAYS, EMPIRE, LONDON, SESSIONS, imperial, problem_of


@pytest.mark.parametrize(
    ("reckoning", "start", "duration", "reached"),
    [
        (DAYS, "day 1", "3 days", "day 4"),
        (DAYS, "day 1", "1 week 2 days", "day 10"),
        (DAYS, "day 1", "Two Weeks, a day", "day 16"),
        (DAYS, "day 1", "an hour", "day 1 01:00"),
        (DAYS, "day 1", "2h30m", "day 1 02:30"),
        (DAYS, "day 1", "8 hours and 30 minutes", "day 1 08:30"),
        (DAYS, "day 1", "half an hour", "day 1 00:30"),
        (DAYS, "day 1", "a day and a half", "day 2 12:00"),
        (DAYS, "day 1", "two and a half hours", "day 1 02:30"),
        (DAYS, "day 1", "1.5 weeks", "day 11 12:00"),
        (DAYS, "day 1", "moment", "day 1 00:01"),
        (DAYS, "day 1", "SHORT_REST", "day 1 01:00"),
        (DAYS, "day 1", "a long rest", "day 1 08:00"),
        (DAYS, "day 1", "3 travel days", "day 4"),
        (SESSIONS, "session 1", "2 sessions", "session 3"),
        (EMPIRE, "30 Deep Winter 342", "1 month", "28 Thaw 342"),
        (EMPIRE, "15 Sun's Height 342 09:00", "1 month", "15 Harvest 342 09:00"),
        (EMPIRE, "Midsummer 342", "1 month", "30 Harvest 342"),
        (EMPIRE, "Shieldmeet 344", "1 year", "Midsummer 345"),
        (EMPIRE, "1 The Fading -1", "season", "1 Thaw 0"),
        (EMPIRE, "30 Sun's Height 342", "1 week", "4 Harvest 342"),
        (imperial(hoursPerDay=30), "day 1", "1 day 29 hours", "2 Deep Winter 1 29:00"),
        (LONDON, "2024-02-29", "2 years", "2026-02-28"),
        (LONDON, "2024-02-29", "1 year 1 month", "2025-03-29"),
        (LONDON, "2024-01-31", "a season", "2024-04-30"),
        (LONDON, "2024-03-30T09:00", "1 day", "2024-03-31T09:00"),
        (LONDON, "2024-03-30T09:00", "24 hours", "2024-03-31T10:00"),
        (LONDON, "2024-03-30T01:30", "1 day", "2024-03-31T02:30"),
        (LONDON, "2024-10-27T01:30+00:00", "10 minutes", "2024-10-27T01:40+00:00"),
    ],
)
def test_a_duration_follows_the_calendar(reckoning, start, duration, reached):
    assert reckoning.show(reckoning.time_at(reckoning.after(reckoning.parse(start).start, duration))) == reached


@pytest.mark.parametrize(
    ("reckoning", "duration", "cause"),
    [
        (DAYS, "1 month", "needs a calendar"),
        (DAYS, "season", "needs a calendar"),
        (DAYS, "1 session", "counts sessions"),
        (SESSIONS, "3 days", "counts sessions"),
        (SESSIONS, "half a session", "whole number of sessions"),
        (EMPIRE, "1.5 months", "whole number of months"),
        (DAYS, "0 days", "must be positive"),
        (DAYS, "-3 days", "must be positive"),
        (DAYS, "3 days ago", "“ago”"),
        (DAYS, "days", "how many"),
        (DAYS, "3", "not a duration"),
        (DAYS, "9" * 40 + " days", "out of range"),
        (LONDON, "9" * 40 + " years", "out of range"),
    ],
)
def test_a_duration_that_does_not_fit_is_refused_with_the_cause(reckoning, duration, cause):
    problem = problem_of(reckoning.after, 0, duration, "by")
    assert cause in problem.message
    assert problem.field == ("by",)
