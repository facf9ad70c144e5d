"""The sources, and one of them as a text to read."""

import re
from itertools import groupby

from starlette.responses import RedirectResponse, Response

from api.console.leaves import LENGTH, Leaf
from api.console.lenses import AUDIENCE, KNOWER, in_universe
from api.console.problems import missing
from api.console.routing import Pages
from api.console.visits import PAGE, Json, Visit

pages = Pages()

_SOURCE = "id title visibility knownTo { id name } passageCount format folder path partOf createdAt updatedAt removedAt"
_LIST = in_universe(
    f"""sources(first: 50, after: $after, removed: $removed, titleContains: $title, {AUDIENCE}) {{
        {PAGE} nodes {{ {_SOURCE} }} }}""",
    f"$after: String, $removed: Boolean!, $title: String, {KNOWER}",
)
_ONE = in_universe(
    f"""source(id: $id, {AUDIENCE}) {{ {_SOURCE} original {{ name url }}
        passage(id: $passage) @include(if: $seeks) {{ id position text locator }} }}""",
    f'$id: ID!, $passage: ID! = "", $seeks: Boolean! = false, {KNOWER}',
)
_TEXT = in_universe(
    f"""source(id: $id, {AUDIENCE}) {{
        passages(first: {LENGTH}, fromPosition: $start) {{ nodes {{ id text locator speaker saidAt }} }} }}
    trackerRuns(source: $id, isReplay: false, first: 1) @include(if: $keeps) {{
        nodes {{ id status windowCount windowsRead errors reviews {{ id }} }} }}""",
    f"$id: ID!, $start: Int!, $keeps: Boolean!, {KNOWER}",
)
# What a locator says after the chapter or the heading.
_FINE_PLACE = re.compile(r"(^|, )((lines?|paragraphs?|passage|message|row|part) [\d,–-]+(, |$))+$")


async def source_of(visit: Visit, passage: str | None = None) -> Json:
    sought = {"passage": passage, "seeks": True} if passage else {}
    found: Json | None = (await visit.universe(_ONE, id=visit.path["id"], **sought))["source"]
    if found is None:
        raise missing("source")
    return found


@pages.get("/sources")
async def listing(visit: Visit) -> Response:
    asked = {"after": visit.query.text("after"), "title": visit.query.text("title")}
    removed = visit.query.flag("removed") and visit.sees_all
    found = await visit.universe(_LIST, removed=removed, **asked)
    return await visit.page("sources/list.html", removed=removed, **found)


@pages.get("/sources/{id}")
async def reading(visit: Visit) -> Response:
    source = await source_of(visit, visit.query.text("passage"))
    sought = source.get("passage")
    leaf = Leaf.of(visit, source["passageCount"], sought and sought["position"])
    found = await visit.universe(_TEXT, id=source["id"], start=leaf.start, keeps=visit.may_edit)
    if found["source"] is None:
        raise missing("source")
    passages = found["source"]["passages"]["nodes"]
    parts = [(name, list(its)) for name, its in groupby(passages, lambda each: _FINE_PLACE.sub("", each["locator"]))]
    run = next(iter(found.get("trackerRuns", {}).get("nodes", ())), None)
    has_model = visit.may_edit and bool(await visit.models())
    shown = {"source": source, "sought": sought, "leaf": leaf, "parts": parts, "run": run, "has_model": has_model}
    return await visit.page("sources/text.html", **shown)


@pages.get("/sources/{id}/original")
async def original(visit: Visit) -> Response:
    """A file's own link lasts minutes, and a book is read for longer."""
    if (asset := (await source_of(visit))["original"]) is None:
        raise missing("file")
    return RedirectResponse(asset["url"], 303)
