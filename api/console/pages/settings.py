"""Preferences, which a browser keeps, and a universe's own details."""

from starlette.responses import Response

from api.console import cookies
from api.console.lenses import in_universe
from api.console.routing import Pages
from api.console.visits import ERRORS, Visit

pages = Pages("/u/{universe}/settings")

_DETAILS = ("description", "genre", "tone", "techLevel")
_ABOUT = in_universe(f"id name head {' '.join(_DETAILS)}")
_EDIT = f"""mutation($universe: String!, $input: UniverseEditInput!) {{
    universeEdit(universe: $universe, input: $input) {{ universe {{ id }} {ERRORS} }} }}"""
_FORK = f"""mutation($universe: String!, $name: String!, $asOf: Int) {{
    universeFork(universe: $universe, name: $name, asOf: $asOf) {{ universe {{ id }} {ERRORS} }} }}"""
_DELETE = f"mutation($universe: String!) {{ universeDelete(universe: $universe) {{ {ERRORS} }} }}"


@pages.get("")
async def general(visit: Visit) -> Response:
    about = await visit.universe(_ABOUT)
    starts_here = cookies.read(visit.request, cookies.START) == about["id"]
    return await visit.page("settings/general.html", about=about, starts_here=starts_here)


@pages.post("/preferences", needs="viewer")
async def prefer(visit: Visit) -> Response:
    form, universe = await visit.form(), (await visit.universe(_ABOUT))["id"]
    response = visit.go(visit.url("settings"), "This browser will remember.")
    cookies.write(visit.request, response, cookies.THEME, form.choice("theme", "light", "dark"))
    if form.flag("start") or cookies.read(visit.request, cookies.START) == universe:
        cookies.write(visit.request, response, cookies.START, universe if form.flag("start") else None)
    return response


@pages.post("/universe")
async def describe(visit: Visit) -> Response:
    form = await visit.form()
    given = {"name": form.required("name", "The name")} | {name: form.text(name) for name in _DETAILS}
    return visit.go(f"/u/{(await visit.write(_EDIT, input=given))['universe']['id']}/settings", "Saved.")


@pages.post("/fork", needs="admin")
async def fork(visit: Visit) -> Response:
    form = await visit.form()
    made = await visit.write(_FORK, name=form.required("name", "The name"), asOf=form.whole("commit"))
    return visit.go(f"/u/{made['universe']['id']}", "This is the fork. What you do here leaves the original alone.")


@pages.post("/delete", needs="admin")
async def delete(visit: Visit) -> Response:
    await visit.write(_DELETE)
    return visit.go("/?all=1", "It is deleted. You can bring it back from this page.")
