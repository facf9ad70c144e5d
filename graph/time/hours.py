"""Times of day: "14:30", "2 pm", "noon"."""

from typing import NamedTuple

import regex

from graph.time.axis import EARTH_DAY, HOUR, MINUTE, Axis
from graph.time.phrases import PhraseError, counting

_HOUR = (
    r"(?:(?P<hour>\d{1,3})(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|(?= ?[ap]\.?m))"
    r"(?: ?(?P<half>[ap])\.?m\.?)?|(?P<word>noon|midday|midnight))"
)
_ALONE = regex.compile(_HOUR)
_LAST = regex.compile(rf"(?:[ ,]+(?P<at>at )?|(?<=\d)t(?=\d\d:)|^){_HOUR}$")


class TimeOfDay(NamedTuple):
    seconds: int
    to_the_second: bool


def split_hour(axis: Axis, phrase: str) -> tuple[str, TimeOfDay | None]:
    """The phrase without the time of day that ends it, and that time."""
    found = _LAST.search(phrase)
    if found is None:
        return phrase, None
    surely_an_hour = found["minute"] or (found["at"] and found["hour"])
    # In a calendar with the era AM, "3 AM" is a year.
    if not surely_an_hour and axis.almanac and axis.almanac.vocabulary.ends_in_a_name(phrase):
        return phrase, None
    return phrase[: found.start()], TimeOfDay(_seconds(axis, found), found["second"] is not None)


def parse_hour(axis: Axis, phrase: str, *, closing: bool = False) -> int:
    """Seconds into the day. A closing time may be the very end of it, as "24:00" is."""
    found = _ALONE.fullmatch(phrase)
    if found is None:
        raise PhraseError("is not a time of day; write one such as “09:30”")
    return _seconds(axis, found, closing=closing)


def show_hour(seconds: int, *, to_the_second: bool = False) -> str:
    shown = f"{seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}"
    return f"{shown}:{seconds % MINUTE:02}" if to_the_second else shown


def _seconds(axis: Axis, found: regex.Match[str], *, closing: bool = False) -> int:
    if found["word"]:
        return 0 if found["word"] == "midnight" else axis.day_length // 2
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    hours = counting(axis.day_length // HOUR, "hour")
    if found["half"]:
        if axis.day_length != EARTH_DAY:
            raise PhraseError(f"uses am or pm, but a day here has {hours}; count them from 00:00")
        if not 1 <= hour <= 12:
            raise PhraseError("is impossible: with am or pm the hour is from 1 to 12")
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    if minute > 59 or second > 59:
        raise PhraseError("is impossible: minutes and seconds go up to 59")
    seconds = hour * HOUR + minute * MINUTE + second
    if seconds > axis.day_length or (seconds == axis.day_length and not closing):
        raise PhraseError(f"is impossible: a day has {hours}, and its last minute is {show_hour(axis.day_length - 1)}")
    return seconds
