"""Time zones, over an axis of UTC seconds since 0001-01-01. A local time is the same count on the wall clock."""

from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from graph.errors import ErrorCode, quoted, refusal

EPOCH = datetime(1, 1, 1, tzinfo=UTC)
SECOND = timedelta(seconds=1)

# A datetime overflows when an offset carries it out of the years 1 to 9999, and no zone changes in those last days.
_EARLIEST = 2 * 86_400
_LATEST = (datetime(9999, 12, 29, tzinfo=UTC) - EPOCH) // SECOND


@cache
def _spellings() -> dict[str, str]:
    # "localtime" is whatever the machine is set to, so a universe would move with its server.
    return {name.casefold(): name for name in (available_timezones() | {"UTC"}) - {"localtime", "Factory"}}


def check_zone(name: str, *path: str | int) -> str:
    """The zone's own spelling of its name."""
    if spelling := _spellings().get("_".join(name[:200].casefold().split())):
        return spelling
    raise refusal(ErrorCode.INVALID, f"{quoted(name)} is not a time zone; name one such as Europe/Lisbon.", *path)


def local_time(zone: ZoneInfo, instant: int) -> int:
    return instant + _offset(_moment(instant).astimezone(zone))


def instant_at(zone: ZoneInfo, local: int, *, later: bool = False) -> int:
    """A repeated time is its first occurrence unless `later`, and a skipped one is carried forward by the gap."""
    return local - _offset(_moment(local).replace(tzinfo=zone, fold=later))


def instants_at(zone: ZoneInfo, local: int) -> list[int]:
    """None when the clocks skip this time, and two when they repeat it."""
    found = {instant_at(zone, local), instant_at(zone, local, later=True)}
    return sorted(instant for instant in found if local_time(zone, instant) == local)


def _moment(seconds: int) -> datetime:
    return EPOCH + min(max(seconds, _EARLIEST), _LATEST) * SECOND


def _offset(moment: datetime) -> int:
    return (moment.utcoffset() or timedelta()) // SECOND
