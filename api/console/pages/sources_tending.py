"""What a keeper does to a source: reveal or conceal it, read it again, remove it, and have a model read it."""

from starlette.responses import Response

from api.console.confirming import propose
from api.console.lenses import in_universe
from api.console.pages.import_files import IMPORTED, ending
from api.console.pages.sources import source_of
from api.console.problems import PageError
from api.console.routing import Pages
from api.console.visits import ERRORS, Json, Visit
from graph.errors import quoted

pages = Pages()

_REPROCESS = f"""mutation($universe: String!, $id: ID!) {{
    sourceReprocess(universe: $universe, sources: [$id]) {{ {IMPORTED} }} }}"""
_REMOVE = f"""mutation($universe: String!, $id: ID!, $retract: Boolean) {{
    sourceRemove(universe: $universe, sources: [$id], retract: $retract) {{ reviews {{ id }} {ERRORS} }} }}"""
_USAGE = "{ calls inputTokens outputTokens cost }"
_ESTIMATE = in_universe(
    f"trackerEstimate(input: $input) {{ passages connection {{ name }} likely {_USAGE} most {_USAGE} }}",
    "$input: TrackerInput!",
)
_TRACKED = f"run {{ status reviews {{ id }} }} {ERRORS}"
_TRACK = f"""mutation($universe: String!, $input: TrackerInput!) {{
    trackerRun(universe: $universe, input: $input) {{ {_TRACKED} }} }}"""
_RETRY = f"""mutation($universe: String!, $run: ID!) {{
    trackerRunRetry(universe: $universe, run: $run) {{ {_TRACKED} }} }}"""


async def _form(visit: Visit) -> Response:
    action = visit.request.url.path.rpartition("/")[2]
    return await visit.page(f"sources/{action}.html", source=await source_of(visit))


for _action in ("reveal", "conceal", "reread", "remove"):
    pages.get(f"/sources/{{id}}/{_action}", needs="keeper")(_form)


@pages.post("/sources/{id}/reveal")
async def reveal(visit: Visit) -> Response:
    source, form = await source_of(visit), await visit.form()
    selection: Json = {"sources": [source["id"]], "withClaims": form.flag("claims")}
    match form.choice("who", "everyone", "character", "party"):
        case "character":
            selection["characters"] = [form.required("character", "The character")]
        case "party":
            selection["party"] = form.required("party", "The faction")
        case None:
            raise PageError("INVALID", "Say who.")
    back = visit.url("sources", source["id"])
    return await propose(visit, f"Reveal {quoted(source['title'])}", back, {"revealSelection": selection})


@pages.post("/sources/{id}/conceal")
async def conceal(visit: Visit) -> Response:
    source, form = await source_of(visit), await visit.form()
    selection = {"sources": [source["id"]], "withClaims": form.flag("claims")}
    back = visit.url("sources", source["id"])
    return await propose(visit, f"Conceal {quoted(source['title'])}", back, {"concealSelection": selection})


@pages.post("/sources/{id}/reread")
async def reread(visit: Visit) -> Response:
    outcome = await visit.write(_REPROCESS, id=visit.path["id"])
    if not any(outcome[each] for each in ("reviews", "skipped", "notices")):
        return visit.go(visit.url("sources", visit.path["id"]), "It was read again, and had nothing new to propose.")
    return await ending(visit, outcome)


@pages.post("/sources/{id}/remove")
async def remove(visit: Visit) -> Response:
    outcome = await visit.write(_REMOVE, id=visit.path["id"], retract=(await visit.form()).flag("retract"))
    for review in outcome["reviews"]:
        return visit.go(visit.url("reviews", review["id"]), "Removed. Commit this review to take back what it gave.")
    return visit.go(visit.url("sources"), "Removed. Canon is as it was.")


@pages.get("/sources/{id}/track", needs="keeper")
async def estimate(visit: Visit) -> Response:
    source, names = await source_of(visit), await visit.models()
    order = {"source": source["id"], "connection": visit.query.text("connection") or next(iter(names), None)}
    found = await visit.universe(_ESTIMATE, input=order)
    return await visit.page("sources/track.html", source=source, names=names, estimate=found["trackerEstimate"])


@pages.post("/sources/{id}/track")
async def track(visit: Visit) -> Response:
    form = await visit.form()
    if stopped := form.text("run"):
        run = (await visit.write(_RETRY, run=stopped))["run"]
    else:
        order = {"source": visit.path["id"], "connection": form.text("connection")}
        run = (await visit.write(_TRACK, input=order))["run"]
    for review in run["reviews"]:
        return visit.go(visit.url("reviews", review["id"]), "This is what the model found.")
    # The source's page says why one failed, and offers to go on without paying again for what was read.
    notice = "The model found nothing new." if run["status"] == "NO_CHANGE" else "The model did not finish."
    return visit.go(visit.url("sources", visit.path["id"]), notice)
