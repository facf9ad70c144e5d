"""An invented calendar as a keeper defines it, and what makes one usable."""

from collections.abc import Iterable
from math import lcm
from typing import Annotated, Any

import regex
from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from graph.errors import quoted
from graph.inputs import Input, Label, Title
from graph.time.phrases import FILLERS, UNITS, key

MOST_MONTHS = MOST_WEEKDAYS = MOST_ERAS = MOST_LEAP_RULES = MOST_HOURS = 100
LONGEST_YEAR = 10_000
LONGEST_LEAP_CYCLE = 100_000
FURTHEST_ERA = 1_000_000


def _fit_for_dates(name: str) -> str:
    spelling = key(name)
    if not regex.search(r"\p{L}", spelling):
        raise ValueError(f"{quoted(name)} has no letter")
    if spelling in UNITS or FILLERS.issuperset(spelling.split()):
        raise ValueError(f"{quoted(name)} already has a meaning in dates")
    if regex.search(r"[,:]", spelling):
        raise ValueError(f"{quoted(name)} has a comma or a colon, which separate the parts of a date")
    if regex.search(r"\d(?: |$)", spelling):
        raise ValueError(f"{quoted(name)} has a number that would be read as a day or a year; spell it out")
    return name


Name = Annotated[Label, AfterValidator(_fit_for_dates)]
Days = Annotated[int, Field(ge=0, le=LONGEST_YEAR)]


class _Part(Input):
    @model_validator(mode="before")
    @classmethod
    def _null_is_the_default(cls, raw: Any) -> Any:
        return {name: value for name, value in raw.items() if value is not None} if isinstance(raw, dict) else raw


class Month(_Part):
    name: Name
    days: Days
    leap_days: Days = 0
    intercalary: bool = False

    @property
    def most_days(self) -> int:
        return self.days + self.leap_days

    @property
    def is_single_day(self) -> bool:
        """A festival such as Midsummer, whose name alone is a date."""
        return self.intercalary and self.most_days == 1


class LeapRule(_Part):
    every: Annotated[int, Field(ge=1, le=LONGEST_LEAP_CYCLE)]
    offset: Annotated[int, Field(ge=-FURTHEST_ERA, le=FURTHEST_ERA)] = 0
    skip: bool = False


class Era(_Part):
    name: Name
    abbreviation: Name | None = None
    first_year: Annotated[int, Field(ge=-FURTHEST_ERA, le=FURTHEST_ERA)]
    backwards: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        if self.abbreviation is None or key(self.abbreviation) == key(self.name):
            return (self.name,)
        return self.name, self.abbreviation


class Calendar(_Part):
    # A field is checked against those above it, so that a problem has the path of the field at fault.
    name: Title
    leap_years: Annotated[tuple[LeapRule, ...], Field(max_length=MOST_LEAP_RULES)] = ()
    months: Annotated[tuple[Month, ...], Field(max_length=MOST_MONTHS)]
    weekdays: Annotated[tuple[Name, ...], Field(max_length=MOST_WEEKDAYS)] = ()
    first_weekday: Label | None = None
    has_year_zero: bool = True
    eras: Annotated[tuple[Era, ...], Field(max_length=MOST_ERAS)] = ()
    hours_per_day: Annotated[int, Field(ge=1, le=MOST_HOURS)] = 24

    @field_validator("leap_years")
    @classmethod
    def _check_cycle(cls, rules: tuple[LeapRule, ...]) -> tuple[LeapRule, ...]:
        if lcm(*(rule.every for rule in rules)) > LONGEST_LEAP_CYCLE:
            raise ValueError(f"make a pattern that takes more than {LONGEST_LEAP_CYCLE:,} years to repeat")
        return rules

    @field_validator("months")
    @classmethod
    def _check_months(cls, months: tuple[Month, ...], info: ValidationInfo) -> tuple[Month, ...]:
        if not any(month.days for month in months if not month.intercalary):
            raise ValueError("make a year of no days; one that is not intercalary needs days in a common year")
        if (days := sum(month.most_days for month in months)) > LONGEST_YEAR:
            raise ValueError(f"make a year of {days:,} days; the limit is {LONGEST_YEAR:,}")
        never_leaps = "leap_years" in info.data and all(rule.skip for rule in info.data["leap_years"])
        for month in months:
            if not month.most_days:
                raise ValueError(f"include {quoted(month.name)}, which has no days in any year")
            if month.leap_days and never_leaps:
                raise ValueError(f"give {quoted(month.name)} leap days, but no rule in leapYears makes a leap year")
        _check_distinct((month.name for month in months), info)
        return months

    @field_validator("weekdays")
    @classmethod
    def _check_weekdays(cls, weekdays: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        _check_distinct(weekdays, info)
        return weekdays

    @field_validator("first_weekday")
    @classmethod
    def _check_first_weekday(cls, name: str, info: ValidationInfo) -> str:
        if "weekdays" in info.data and key(name) not in map(key, info.data["weekdays"]):
            raise ValueError(f"{quoted(name)} is not one of the weekdays")
        return name

    @field_validator("eras")
    @classmethod
    def _check_eras(cls, eras: tuple[Era, ...], info: ValidationInfo) -> tuple[Era, ...]:
        _check_distinct((name for era in eras for name in era.names), info)
        starts: dict[tuple[int, bool], Era] = {}
        for era in eras:
            if era.first_year == 0 and info.data.get("has_year_zero") is False:
                raise ValueError(f"start {quoted(era.name)} in year 0, but without a year zero -1 comes before 1")
            if (other := starts.setdefault((era.first_year, era.backwards), era)) is not era:
                raise ValueError(f"{quoted(other.name)} and {quoted(era.name)} start in the same year")
        return eras


def _check_distinct(names: Iterable[str], info: ValidationInfo) -> None:
    taken = {key(month.name): "a month" for month in info.data.get("months", ())}
    taken |= {key(weekday): "a weekday" for weekday in info.data.get("weekdays", ())}
    for name in names:
        if (spelling := key(name)) in taken:
            raise ValueError(f"include {quoted(name)}, which a date could not tell from {taken[spelling]}")
        taken[spelling] = quoted(name)
