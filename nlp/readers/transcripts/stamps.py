"""The dates and times in a transcript."""

import warnings
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

import regex

_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_NUMERIC = r"(\d{1,2})[-/.](\d{1,2})[-/.](?:\d{4}|\d\d)"
_WEEKDAY = r"(?:(?i:mon|tue|wed|thu|fri|sat|sun)\p{L}{0,6},? )?"
_DATE = (
    rf"{_WEEKDAY}(?:\d{{4}}[-/.]\d{{1,2}}[-/.]\d{{1,2}}|\d{{1,2}}[-/.]\d{{1,2}}[-/.](?:\d{{4}}|\d\d)"
    rf"|{_DAY}[ -]{_MONTH},?[ -](?:\d{{4}}|\d\d(?!:))|{_MONTH} {_DAY},? \d{{4}})"
)
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,6})?(?:\s?(?i:[ap]\.?m\b\.?))?(?: ?(?:Z\b|UTC|GMT|[-+]\d\d:?\d\d))?"
STAMP = rf"(?:{_DATE}(?:(?:T|,? (?:at )?){_TIME})?|{_TIME}(?:,? (?:on )?{_DATE})?)"

_HAS_DATE = regex.compile(_DATE)
_EITHER_WAY = regex.compile(rf"(?<![\d/.-]){_NUMERIC}")


def has_date(stamp: str) -> bool:
    return _HAS_DATE.search(stamp) is not None


class Clock:
    """Follows a transcript's stamps in order, since a bare time is of the day last named. No zone means UTC."""

    def __init__(self, stamps: Iterable[str]) -> None:
        pairs = [(int(found[1]), int(found[2])) for stamp in stamps if (found := _EITHER_WAY.search(stamp))]
        orders = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
        self._day_first = orders.pop() if len(orders) == 1 else None
        self.now: datetime | None = None

    def advance(self, stamp: str) -> None:
        """Raises ValueError, whose message says what is wrong with the stamp."""
        from dateutil import parser

        before, is_dated = self.now, has_date(stamp)
        if not (is_dated or before):
            return
        self.now = None if is_dated else before
        numeric = _EITHER_WAY.search(stamp)
        # Wherever dates are written with full stops, the day comes first.
        day_first = numeric and ("." in numeric[0] or self._day_first)
        if (
            numeric
            and day_first is None
            and int(numeric[1]) != int(numeric[2])
            and max(map(int, numeric.groups())) < 13
        ):
            raise ValueError("could have the day or the month first. Write dates as 2024-03-01")
        midnight = (before if before and not is_dated else datetime.now(UTC)).replace(
            hour=0, minute=0, second=0, microsecond=0
        )
        try:
            with warnings.catch_warnings(action="ignore"):
                now = parser.parse(stamp, default=midnight, dayfirst=bool(day_first))
            now.astimezone(UTC)
        except (ValueError, OverflowError):
            raise ValueError("is not a date or a time of day") from None
        has_passed_midnight = before and not is_dated and now < before - timedelta(hours=12)
        self.now = now + timedelta(days=1) if has_passed_midnight else now
