"""Where a new record stands in story time."""

from graph.canon.claims import Claim
from graph.canon.records import Attributed
from graph.time.times import Time


def place(record: Attributed, start: Time | None, end: Time | None, now: int | None, replaced: Claim | None) -> None:
    """At its date; or else where the claim that it replaces stood; or else at the clock, with no date to show."""
    if start:
        record.moment, record.precision = start.start, start.precision
    elif replaced:
        record.moment, record.precision = replaced.moment, replaced.precision
    elif not record.TIMELESS:
        record.moment = now
    if replaced and not end and (kept := replaced.end_date) and not (start and start.start >= kept.start):
        end = kept
    if end and isinstance(record, Claim):
        record.ends, record.ends_precision = end.start, end.precision
        if record.date is None:
            record.moment = undated_moment(record.moment, end)


def undated_moment(clock: int | None, end: Time | None) -> int | None:
    """What is already over goes before all else. At the clock, it would empty its slot in the present."""
    return None if end and clock is not None and end.start <= clock else clock
