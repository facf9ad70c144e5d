"""An entity's portrait. The API takes only what is a picture by its bytes."""

from base64 import b64encode

from starlette.datastructures import UploadFile
from starlette.responses import Response

from api.console.entity_forms import dialog, entity_at
from api.console.problems import PageError
from api.console.routing import Pages
from api.console.visits import ERRORS, Visit

pages = Pages("/u/{universe}/entities/{id}/portrait")

MOST_MEGABYTES = 20
_ADD = f"""mutation($universe: String!, $file: AssetFileInput!, $input: AssetInput!) {{
    assetAdd(universe: $universe, file: $file, input: $input) {{ asset {{ id }} {ERRORS} }} }}"""
_EDIT = f"""mutation($universe: String!, $id: ID!, $input: AssetInput!) {{
    assetEdit(universe: $universe, id: $id, input: $input) {{ {ERRORS} }} }}"""
_REMOVE = f"mutation($universe: String!, $id: ID!) {{ assetRemove(universe: $universe, id: $id) {{ {ERRORS} }} }}"


@pages.get("", needs="keeper")
async def portrait_form(visit: Visit) -> Response:
    return await dialog(visit, "portrait", most_megabytes=MOST_MEGABYTES)


async def _picture(sent: object) -> dict[str, str] | None:
    if not (isinstance(sent, UploadFile) and sent.filename):
        return None
    if (sent.size or 0) > MOST_MEGABYTES * 2**20:
        raise PageError("TOO_LARGE", f"A portrait may be {MOST_MEGABYTES} MB at most.")
    return {"name": sent.filename, "data": b64encode(await sent.read()).decode()}


@pages.post("")
async def set_portrait(visit: Visit) -> Response:
    entity = await entity_at(visit)
    async with visit.request.form(max_files=1) as form:
        file, shown = await _picture(form.get("picture")), {"visibility": "SECRET" if form.get("secret") else "PUBLIC"}
    old = entity["portrait"]
    if file:
        added = await visit.write(_ADD, file=file, input={"role": "PORTRAIT", "entity": entity["id"], **shown})
        if old and old["id"] != added["asset"]["id"]:
            await visit.write(_REMOVE, id=old["id"])
    elif old:
        await visit.write(_EDIT, id=old["id"], input=shown)
    else:
        raise PageError("INVALID", "Choose a picture.")
    return visit.go(visit.url("entities", entity["id"]), "The portrait is saved.")


@pages.post("/remove")
async def remove_portrait(visit: Visit) -> Response:
    entity = await entity_at(visit)
    if entity["portrait"]:
        await visit.write(_REMOVE, id=entity["portrait"]["id"])
    return visit.go(visit.url("entities", entity["id"]), "The portrait is removed.")
