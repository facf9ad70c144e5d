"""Cuts a history into the ranges in which it is replayed."""

from collections.abc import Sequence
from datetime import date


def ranges_of(days: Sequence[date | None], size: int) -> list[tuple[date | None, range]]:
    """A range for each day, or where no day is known, for each `size` messages.

    The order of the history stands: a message with no day, or with an earlier one, stays with those before it.
    """
    starts: list[tuple[date | None, int]] = []
    for at, day in enumerate(days):
        current, start = starts[-1] if starts else (None, -size)
        if (day and (current is None or day > current)) or (current is None and at - start >= size):
            starts.append((day, at))
    ends = [*(start for _, start in starts[1:]), len(days)]
    return [(day, range(start, end)) for (day, start), end in zip(starts, ends, strict=False)]
