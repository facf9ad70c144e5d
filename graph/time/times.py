"""A story time: where it starts on the universe's axis, and how precisely it was given."""

from dataclasses import dataclass
from enum import StrEnum

# Instants are whole seconds on the axis, and always lie strictly between these.
BEGINNING, END_OF_TIME = -(10**18), 10**18
# The instants after one and through another.
Span = tuple[int, int]


class Precision(StrEnum):
    """The unit that a time was given in, which is also the form that it is shown in."""

    YEAR = "YEAR"
    MONTH = "MONTH"
    DATE = "DATE"
    DATE_MINUTE = "DATE_MINUTE"
    DATE_SECOND = "DATE_SECOND"
    WEEK = "WEEK"
    DAY = "DAY"
    DAY_MINUTE = "DAY_MINUTE"
    SESSION = "SESSION"


@dataclass(frozen=True, order=True)
class Time:
    start: int
    precision: Precision

    @property
    def key(self) -> str:
        """For a table of times that is kept as JSON."""
        return f"{self.start} {self.precision}"


def time_of(start: int | None, precision: str | None) -> Time | None:
    """From a record's two properties. What has no precision was given no date, and is never shown with one."""
    return Time(start, Precision(precision)) if start is not None and precision else None


def has_come(moment: int | None, instant: int) -> bool:
    """What has no moment has always been."""
    return moment is None or moment <= instant
