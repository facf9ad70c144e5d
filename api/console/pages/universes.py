"""The list of universes, and making one."""

from starlette.responses import RedirectResponse, Response

from api.console import cookies
from api.console.routing import Pages
from api.console.visits import ERRORS, PAGE, Visit

pages = Pages(under="")

_UNIVERSES = f"""query($after: String, $keeps: Boolean!, $isAdmin: Boolean!) {{
    universes(first: 30, after: $after) {{ {PAGE} nodes {{ id name description genre
        canon {{ entities(first: 0) {{ totalCount }} }}
        reviews(status: OPEN, first: 0) @include(if: $keeps) {{ totalCount }} }} }}
    deleted: universes(deleted: true, first: 30) @include(if: $isAdmin) {{ nodes {{ id name deletedAt }} }} }}"""
_CREATE = f"mutation($input: UniverseCreateInput!) {{ universeCreate(input: $input) {{ universe {{ id }} {ERRORS} }} }}"
_UNDELETE = f"""mutation($id: String!, $name: String) {{
    universeUndelete(universe: $id, name: $name) {{ universe {{ id name }} {ERRORS} }} }}"""
_NAMED = "query($ref: String!) { universe(ref: $ref) { id } }"


@pages.get("/")
async def universes(visit: Visit) -> Response:
    viewer = visit.viewer
    if viewer.universe:
        return RedirectResponse(f"/u/{viewer.universe}", 303)
    start = None if visit.query.flag("all") else cookies.read(visit.request, cookies.START)
    if start and (found := (await visit.read(_NAMED, ref=start))["universe"]):
        return RedirectResponse(f"/u/{found['id']}", 303)
    listed = await visit.read(_UNIVERSES, after=visit.query.text("after"), keeps=viewer.keeps, isAdmin=viewer.is_admin)
    return await visit.page("universes/list.html", **listed)


@pages.get("/universes/new", needs="admin")
async def new_universe(visit: Visit) -> Response:
    return await visit.page("universes/new.html")


@pages.post("/universes/new", needs="admin")
async def create_universe(visit: Visit) -> Response:
    form = await visit.form()
    described = {name: form.text(name) for name in ("description", "genre", "tone")}
    made = await visit.write(_CREATE, input={"name": form.required("name", "The name"), **described})
    return visit.go(f"/u/{made['universe']['id']}")


@pages.post("/universes/{id}/undelete", needs="admin")
async def undelete_universe(visit: Visit) -> Response:
    back = (await visit.write(_UNDELETE, id=visit.path["id"], name=(await visit.form()).text("name")))["universe"]
    return visit.go(f"/u/{back['id']}", f"{back['name']} is back.")
