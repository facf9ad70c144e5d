"""The clock and the calendar."""

import strawberry

from api.schema.vocabulary import StoryTime, story_time
from graph.canon.view import View
from graph.time import calendars
from graph.time.reckoning import Policy


@strawberry.type(description="A month, or days that belong to no month and no week.")
class Month:
    name: str
    days: int
    leap_days: int
    intercalary: bool


@strawberry.type(description="Which years leap, or do not. The last rule that matches a year decides.")
class LeapRule:
    every: int
    offset: int
    skip: bool


@strawberry.type(description="A count of years.")
class Era:
    name: str
    abbreviation: str | None
    first_year: int
    backwards: bool


@strawberry.type(description="An invented calendar.")
class Calendar:
    name: str
    months: list[Month]
    weekdays: list[str]
    first_weekday: str | None
    leap_years: list[LeapRule]
    eras: list[Era]
    has_year_zero: bool
    hours_per_day: int

    @classmethod
    def of(cls, calendar: calendars.Calendar) -> "Calendar":
        return cls(
            name=calendar.name,
            months=[Month(**each.model_dump()) for each in calendar.months],
            weekdays=list(calendar.weekdays or ()),
            first_weekday=calendar.first_weekday,
            leap_years=[LeapRule(**each.model_dump()) for each in calendar.leap_years or ()],
            eras=[Era(**each.model_dump()) for each in calendar.eras or ()],
            has_year_zero=calendar.has_year_zero,
            hours_per_day=calendar.hours_per_day,
        )


@strawberry.type(description="The story's present, and how the universe tells the time.")
class Clock:
    view: strawberry.Private[View]
    now: StoryTime | None = strawberry.field(description="Null until the clock is set or something is dated.")
    is_set: bool = strawberry.field(description="Until it is, it follows the latest date in canon.")
    is_running: bool
    policy: Policy
    time_zone: str

    @classmethod
    def of(cls, view: View) -> "Clock":
        clock = view.clock
        return cls(
            view=view,
            now=story_time(view, clock.time),
            is_set=clock.is_set,
            is_running=clock.is_running,
            policy=clock.reckoning.policy,
            time_zone=clock.reckoning.zone,
        )

    @strawberry.field
    def weekday(self) -> str | None:
        clock = self.view.clock
        return None if clock.now is None else clock.reckoning.weekday(clock.now)

    @strawberry.field
    def calendar(self) -> Calendar | None:
        calendar = self.view.clock.reckoning.calendar
        return Calendar.of(calendar) if calendar else None
