"""Lengths of time as people write them, and where they lead on an axis."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import regex

from graph.errors import quoted
from graph.time.axis import HOUR, MINUTE, Axis
from graph.time.phrases import NUMBER, PhraseError

_SPELLINGS = {
    ("second", 1): "s|secs?|seconds?",
    ("second", MINUTE): "m|mins?|minutes?|moments?",
    ("second", HOUR): "h|hrs?|hours?|short[ _-]rests?",
    ("second", 8 * HOUR): "long[ _-]rests?",
    ("day", 1): "d|days?|travel[ _-]days?|days? of travel",
    ("day", 10): "tendays?",
    ("day", 14): "fortnights?",
    ("week", 1): "w|wks?|weeks?",
    ("month", 1): "mos?|months?",
    ("season", 1): "seasons?",
    ("year", 1): "y|yrs?|years?",
    ("year", 10): "decades?",
    ("year", 100): "century|centuries",
    ("session", 1): "sessions?",
}
_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_AMOUNTS = {word: Fraction(at) for at, word in enumerate(_WORDS)} | {
    **dict.fromkeys(("a", "an"), Fraction(1)),
    **dict.fromkeys(("half", "half a", "half an", "a half"), Fraction(1, 2)),
}
_PART = regex.compile(
    rf"(?:(?P<figure>{NUMBER}(?:\.\d+)?)[ -]?|(?P<word>\L<amounts>)[ -])?(?P<half>and a half )?"
    r"(?P<unit>(?:short|long|travel)[ _-]\p{L}+|days? of travel|\p{L}+)(?P<half> and a half(?=$|,))?"
    r"(?:,? and |, ?| |(?=\d)|\.?$)",
    amounts=list(_AMOUNTS),
)


@dataclass(frozen=True)
class Duration:
    """Each unit is kept apart, as none is a fixed number of the next. A session lies on the axis as a day."""

    years: int = 0
    months: int = 0
    weeks: int = 0
    days: int = 0
    seconds: int = 0

    @property
    def moves_the_date(self) -> bool:
        return bool(self.years or self.months or self.weeks or self.days)

    def from_day(self, axis: Axis, day: int, times: int = 1) -> int:
        """The day reached by taking all but the seconds so many times, in one step so that clamping cannot add up."""
        if axis.almanac and (self.years or self.months):
            day = axis.almanac.later(day, self.years * times, self.months * times)
        if self.weeks:
            day = axis.day_counted(axis.week_count(day) + self.weeks * times * axis.week_length)
        return day + self.days * times

    def after(self, axis: Axis, instant: int) -> int:
        if self.moves_the_date:
            day, seconds = axis.split(instant)
            instant = axis.instant(self.from_day(axis, day), seconds)
        return instant + self.seconds


def parse_duration(axis: Axis, phrase: str) -> Duration:
    if phrase.startswith("-"):
        raise PhraseError("is negative, and a duration must be positive")
    totals: Counter[str] = Counter()
    for unit, amount in _parts(axis, phrase.removeprefix("+").strip()):
        _check_unit(axis, unit)
        if unit == "season" and axis.almanac:
            unit, amount = "month", amount * max(1, (axis.almanac.months.yearly + 2) // 4)
        smaller = {"week": ("day", axis.week_length), "day": ("second", axis.day_length)}
        if axis.almanac:
            smaller["year"] = ("month", axis.almanac.months.yearly)
        while amount.denominator > 1:
            if unit not in smaller:
                raise PhraseError(f"does not come to a whole number of {unit}s")
            totals[unit] += int(amount)
            unit, size = smaller[unit]
            amount = amount % 1 * size
        totals[unit] += int(amount)
    if not totals.total():
        raise PhraseError("is no time at all, and a duration must be positive")
    days = totals["day"] + totals["session"]
    return Duration(totals["year"], totals["month"], totals["week"], days, totals["second"])


def _parts(axis: Axis, phrase: str) -> Iterator[tuple[str, Fraction]]:
    example = "“1 session”" if axis.counts_sessions else "“3 days” or “8 hours and 30 minutes”"
    position = 0
    while position < len(phrase) or not position:
        found = _PART.match(phrase, position)
        if found is None:
            raise PhraseError(f"is not a duration; write one such as {example}")
        meaning = next((each for each, names in _SPELLINGS.items() if regex.fullmatch(names, found["unit"])), None)
        if meaning is None:
            raise PhraseError(f"has {quoted(found['unit'])}, which is no unit of time; write one such as {example}")
        if found["unit"].endswith("s") and not (found["figure"] or found["word"]):
            raise PhraseError(f"does not say how many {found['unit']}")
        amount = Fraction(found["figure"].replace(",", "")) if found["figure"] else _AMOUNTS[found["word"] or "one"]
        yield meaning[0], (amount + (Fraction(1, 2) if found["half"] else 0)) * meaning[1]
        position = found.end()


def _check_unit(axis: Axis, unit: str) -> None:
    if axis.counts_sessions and unit != "session":
        raise PhraseError("does not fit a universe that counts sessions; write a duration such as “1 session”")
    if unit == "session" and not axis.counts_sessions:
        raise PhraseError("counts sessions, which this universe does not; write a duration such as “3 days”")
    if unit in ("month", "season", "year") and axis.almanac is None:
        raise PhraseError(
            f"needs a calendar to say how long a {unit} is, and this universe has none; use days or weeks"
        )
