"""Connections to language models. Keepers see them, and only admins choose the hosts that the server calls."""

from starlette.responses import Response

from api.console.problems import PageError, missing
from api.console.routing import Pages
from api.console.visits import ERRORS, Json, Visit

pages = Pages("/u/{universe}/settings/models")

_CONNECTIONS = """query($isAdmin: Boolean!) { modelConnections { id name model isDefault hasKey replyFormat
    contextTokens replyTokens timeoutSeconds temperature url @include(if: $isAdmin) } }"""
_CREATE = f"""mutation($input: ModelConnectionInput!, $key: String) {{
    modelConnectionCreate(input: $input, key: $key) {{ {ERRORS} }} }}"""
_EDIT = f"""mutation($id: String!, $input: ModelConnectionEditInput!, $key: String) {{
    modelConnectionEdit(connection: $id, input: $input, key: $key) {{ {ERRORS} }} }}"""
_TEST = f"mutation($id: String!) {{ modelConnectionTest(connection: $id) {{ failure seconds {ERRORS} }} }}"
_DELETE = f"mutation($id: String!) {{ modelConnectionDelete(connection: $id) {{ {ERRORS} }} }}"


async def _connections(visit: Visit) -> list[Json]:
    return list((await visit.read(_CONNECTIONS, isAdmin=visit.viewer.is_admin))["modelConnections"])


@pages.get("", needs="keeper")
async def models(visit: Visit) -> Response:
    return await visit.page("settings/models.html", connections=await _connections(visit))


@pages.get("/new", needs="admin")
async def new_form(visit: Visit) -> Response:
    return await visit.page("settings/model.html", connection={})


@pages.get("/{id}", needs="admin")
async def edit_form(visit: Visit) -> Response:
    for each in await _connections(visit):
        if each["id"] == visit.path["id"]:
            return await visit.page("settings/model.html", connection=each)
    raise missing("connection")


async def _save(visit: Visit, mutation: str, **which: str) -> Response:
    form = await visit.form()
    given: Json = {name: form.required(name, f"The {name}") for name in ("name", "url", "model")}
    sizes = {name: form.whole(name) for name in ("contextTokens", "replyTokens", "timeoutSeconds")}
    given |= {name: each for name, each in sizes.items() if each is not None}
    given["replyFormat"] = form.choice("replyFormat", "JSON_SCHEMA", "JSON_OBJECT", "TEXT") or "JSON_SCHEMA"
    # To leave the key out keeps it, and null takes it away.
    key = {"key": form.text("key")} if form.text("key") or form.flag("keyless") else {}
    await visit.write(mutation, input=given | {"temperature": form.number("temperature")}, **key, **which)
    return visit.go(visit.url("settings", "models"), "Saved. Test it, to see that it answers.")


@pages.post("/new", needs="admin")
async def create(visit: Visit) -> Response:
    return await _save(visit, _CREATE)


@pages.post("/{id}", needs="admin")
async def edit(visit: Visit) -> Response:
    return await _save(visit, _EDIT, id=visit.path["id"])


@pages.post("/{id}/test", needs="admin")
async def test(visit: Visit) -> Response:
    tried = await visit.write(_TEST, id=visit.path["id"])
    if tried["failure"]:
        raise PageError("UNAVAILABLE", tried["failure"])
    return visit.go(visit.url("settings", "models"), f"It works, and answered in {tried['seconds']:.1f} seconds.")


@pages.post("/{id}/delete", needs="admin")
async def delete(visit: Visit) -> Response:
    await visit.write(_DELETE, id=visit.path["id"])
    return visit.go(visit.url("settings", "models"), "The connection is deleted.")
