"""Importing files: their upload, a preview, the progress, and what came of it."""

import re

from pydantic_core import from_json
from starlette.responses import JSONResponse, Response

from api.console.fields import Fields
from api.console.lenses import in_universe
from api.console.problems import PageError
from api.console.routing import Pages
from api.console.visits import ERRORS, Json, Visit
from api.console.wording import counted
from api.web.uploads import ANY_SIZE, take_upload
from graph.assets.models import LARGEST_ASSET
from graph.imports.parcels import LARGEST_IMPORT, MOST_FILES

pages = Pages()

_GIVEN = "$universe: String!, $files: [FileInput!]!, $visibility: Visibility, $folder: String, $rules: ImportRulesInput"
_PASSED = "universe: $universe, files: $files, visibility: $visibility, folder: $folder, rules: $rules"
_LEFT_OUT = "skipped { message } passedOver notices"
_SOURCE = "{ id title visibility partOf }"
IMPORTED = f"""sources {_SOURCE} edited {_SOURCE} removed {_SOURCE} unchanged {_LEFT_OUT} commits {{ number }} leftOpen
    reviews {{ id title status changes(status: OPEN, first: 0) {{ totalCount }} }} {ERRORS}"""
_IMPORT = f"""mutation({_GIVEN}, $accept: Boolean, $key: String) {{
    sourceImport({_PASSED}, accept: $accept, key: $key) {{ {IMPORTED} }} }}"""
_PREVIEW = f"""mutation({_GIVEN}) {{ sourcePreview({_PASSED}) {{ {_LEFT_OUT} {ERRORS}
    files {{ name format shown {{ text }} hidden {{ locator }} shownNames hiddenNames }} }} }}"""
_RUN = in_universe("importRun(id: $key) { status stage done total error }", "$key: ID!")

_LIMITS = {"data-largest-file": LARGEST_ASSET, "data-largest-import": LARGEST_IMPORT, "data-most-files": MOST_FILES}
_SELECTORS = ("folder", "heading", "tag", "field")
# An import's notes are worded for the command line.
_ADVICE = {
    r"Mark it secret as folder:.*$": "To keep it from players, list it under “Secret folders”.",
    r": canonry source remove \w+$": ", remove the earlier one on its page under Sources.",
    r"Use (reveal|conceal) to change (that|a stored source)\.$": r"You can \1 a source on its own page.",
}


@pages.get("/import", needs="keeper")
async def form(visit: Visit) -> Response:
    return await visit.page("importing/form.html", limits=_LIMITS)


@pages.post("/uploads", largest_body=ANY_SIZE)
async def upload(visit: Visit) -> Response:
    name = visit.query.required("name", "The file's name")
    stored = await take_upload(visit.store, visit.viewer, visit.request, visit.ref, name)
    return JSONResponse({"id": stored.uid})


@pages.post("/import")
async def start(visit: Visit) -> Response:
    """The server does not cancel a handler whose client has gone, so the import outlives its tab."""
    given, choices = await _parcel(visit)
    outcome = await visit.write(_IMPORT, **given, accept=choices.flag("accept"), key=choices.text("key"))
    return await ending(visit, outcome)


@pages.post("/import/preview")
async def preview(visit: Visit) -> Response:
    given, _ = await _parcel(visit)
    return await visit.page("importing/preview.html", found=_reworded(await visit.write(_PREVIEW, **given)))


@pages.get("/import/runs/{key}", needs="keeper")
async def progress(visit: Visit) -> Response:
    return JSONResponse({"run": (await visit.universe(_RUN, key=visit.path["key"]))["importRun"]})


async def ending(visit: Visit, outcome: Json) -> Response:
    """Straight to the review, unless there is something to read first."""
    waiting = [each for each in outcome["reviews"] if each["status"] == "OPEN"]
    if len(waiting) == 1 and not any(outcome[each] for each in ("skipped", "passedOver", "notices")):
        taken = "What was sure is in canon. " if outcome["commits"] else ""
        notice = f"{taken}That leaves {counted(outcome['leftOpen'], 'change')} to review."
        return visit.go(visit.url("reviews", waiting[0]["id"]), notice)
    return await visit.page("importing/report.html", found=_reworded(outcome), waiting=waiting)


async def _parcel(visit: Visit) -> tuple[Json, Fields]:
    """The body lists the files, as the API takes them. The choices are in the address."""
    choices = visit.query
    try:
        files = from_json(await visit.request.body(), allow_inf_nan=False)
    except ValueError:
        raise PageError("INVALID", "The files did not arrive whole. Try again.") from None
    rules = {side: _selectors(choices, side) for side in ("secret", "public")}
    # To ask for SECRET would skip the edits of files that are public by now.
    visibility = "PUBLIC" if choices.choice("who", "keepers", "everyone") == "everyone" else None
    return {"files": files, "folder": choices.text("folder"), "visibility": visibility, "rules": rules}, choices


def _selectors(choices: Fields, side: str) -> list[str]:
    lines = ((kind, line) for kind in _SELECTORS for line in (choices.text(f"{side}-{kind}") or "").splitlines())
    return [f"{kind}:{line.strip()}" for kind, line in lines if line.strip()]


def _reworded(outcome: Json) -> Json:
    notices = outcome["notices"]
    for advice, instead in _ADVICE.items():
        notices = [re.sub(advice, instead, each) for each in notices]
    return outcome | {"notices": notices}
