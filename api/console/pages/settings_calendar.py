"""How a universe counts time."""

from collections.abc import Iterator
from functools import cache
from zoneinfo import available_timezones

from starlette.responses import Response

from api.console.committing import commit
from api.console.fields import Fields, whole_in
from api.console.lenses import in_universe
from api.console.problems import PageError
from api.console.routing import Pages
from api.console.visits import Json, Visit

pages = Pages("/u/{universe}/settings/calendar")

_CLOCK = in_universe("""canon { clock { now policy timeZone calendar { name weekdays firstWeekday hasYearZero
    hoursPerDay months { name days leapDays intercalary } leapYears { every offset skip }
    eras { name abbreviation firstYear backwards } } } }""")
_Column = type[str] | type[int] | type[bool]
# The first column of each table says whether a row is filled in.
_TABLES: dict[str, dict[str, _Column]] = {
    "months": {"name": str, "days": int, "leapDays": int, "intercalary": bool},
    "leapYears": {"every": int, "offset": int, "skip": bool},
    "eras": {"name": str, "abbreviation": str, "firstYear": int, "backwards": bool},
}
_NEEDED = {"months": ("days", "its number of days"), "eras": ("firstYear", "its first year")}


@cache
def _zones() -> list[str]:
    """Listing them opens every zone's file."""
    return sorted(available_timezones())


@pages.get("", needs="keeper")
async def calendar(visit: Visit) -> Response:
    clock = (await visit.universe(_CLOCK))["canon"]["clock"]
    return await visit.page("settings/calendar.html", clock=clock, zones=_zones())


def _rows(form: Fields, table: str) -> Iterator[Json]:
    columns = _TABLES[table]
    for cells in zip(*(form.row(f"{table}.{name}") for name in columns), strict=False):
        if cells[0]:
            filled = ((name, sort, cell) for (name, sort), cell in zip(columns.items(), cells, strict=True) if cell)
            row = {name: whole_in(cell) if sort is int else sort(cell) for name, sort, cell in filled}
            if table in _NEEDED and _NEEDED[table][0] not in row:
                raise PageError("INVALID", f"“{cells[0]}” needs {_NEEDED[table][1]}.")
            yield row


def _calendar(form: Fields) -> Json:
    return {
        "name": form.required("name", "The calendar's name"),
        "weekdays": [each.strip() for each in (form.text("weekdays") or "").splitlines() if each.strip()],
        "firstWeekday": form.text("firstWeekday"),
        "hasYearZero": form.flag("hasYearZero"),
        "hoursPerDay": form.whole("hoursPerDay") or 24,
        **{table: list(_rows(form, table)) for table in _TABLES},
    }


@pages.post("")
async def keep_time(visit: Visit) -> Response:
    form = await visit.form()
    given = {
        "policy": form.choice("policy", "VIBE", "GAME", "REAL"),
        "timeZone": form.text("zone"),
        "now": form.text("now"),
    }
    change: Json = {name: each for name, each in given.items() if each}
    change["calendar"] = _calendar(form) if form.flag("invented") else None
    return await commit(visit, visit.url("settings", "calendar"), "Set how time is kept", {"setTimekeeping": change})
