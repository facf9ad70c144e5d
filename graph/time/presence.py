"""A character's usual week: when they can be reached, and what they are doing."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from graph.errors import ErrorCode, RefusedError, listed, refusal
from graph.inputs import Input, Label, Title
from graph.time.axis import Axis
from graph.time.calendars import MOST_WEEKDAYS
from graph.time.hours import parse_hour, show_hour
from graph.time.phrases import PhraseError, reading
from graph.time.reckoning import Reckoning

MOST_BLOCKS = 200


class Presence(StrEnum):
    ONLINE = "ONLINE"
    IDLE = "IDLE"
    DO_NOT_DISTURB = "DO_NOT_DISTURB"
    OFFLINE = "OFFLINE"


class Block(Input):
    """`days` are those that it starts on, or every day. An end no later than the start is on the day after."""

    days: Annotated[tuple[Label, ...], Field(max_length=MOST_WEEKDAYS)] | None = None
    start: Label
    end: Label
    status: Presence
    activity: Title | None = None


def check_blocks(reckoning: Reckoning, blocks: Sequence[Block], *path: str | int) -> None:
    axis = reckoning.axis
    if blocks and axis.counts_sessions:
        raise refusal(ErrorCode.INVALID, "A universe that counts sessions has no week to plan presence in.", *path)
    if len(blocks) > MOST_BLOCKS:
        raise refusal(ErrorCode.INVALID, f"There are {len(blocks):,} blocks; the limit is {MOST_BLOCKS}.", *path)
    week = axis.week_length * axis.day_length
    spans = []
    for at, block in enumerate(blocks):
        start, end = _hours(axis, block, *path, at)
        for weekday in _weekdays(axis, block, *path, at):
            opens, closes = weekday * axis.day_length + start, weekday * axis.day_length + end
            spans.append((opens, closes, at))
            if closes > week:
                spans.append((0, closes - week, at))
    for (_, closes, one), (opens, _, other) in pairwise(sorted(spans)):
        if opens < closes:
            weekday, seconds = divmod(opens, axis.day_length)
            when = f"{axis.weekdays[weekday] if axis.weekdays else f'weekday {weekday + 1}'} at {show_hour(seconds)}"
            earlier, later = sorted((one, other))
            raise refusal(ErrorCode.INVALID, f"Blocks {earlier + 1} and {later + 1} overlap on {when}.", *path, later)


def block_at(reckoning: Reckoning, blocks: Sequence[Block], instant: int) -> Block | None:
    axis = reckoning.axis
    if axis.counts_sessions:
        return None
    today, seconds = axis.split(instant)
    openings = (axis.weekday(today), seconds), (axis.weekday(today - 1), seconds + axis.day_length)
    for block in blocks:
        try:
            start, end = _hours(axis, block)
            for weekday, since in openings:
                if start <= since < end and (not block.days or weekday in _weekdays(axis, block)):
                    return block
        except RefusedError:
            # The calendar has lost a weekday or an hour that the block names, and a read must not fail for that.
            continue
    return None


def _hours(axis: Axis, block: Block, *path: str | int) -> tuple[int, int]:
    """Both in seconds from the start of the day that the block opens on."""
    with reading(block.start, *path, "start") as phrase:
        start = parse_hour(axis, phrase)
    with reading(block.end, *path, "end") as phrase:
        end = parse_hour(axis, phrase, closing=True)
    return start, end if end > start else end + axis.day_length


def _weekdays(axis: Axis, block: Block, *path: str | int) -> set[int]:
    found = set()
    for at, name in enumerate(block.days or ()):
        with reading(name, *path, "days", at) as phrase:
            if (weekday := axis.weekday_named(phrase)) is None:
                week = listed(axis.weekdays, most=10) or f"no names, so its days are 1 to {axis.week_length}"
                raise PhraseError(f"is not a weekday; the week has {week}")
        found.add(weekday)
    return found or set(range(axis.week_length))
