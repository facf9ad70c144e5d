"""Claims that cannot both hold, and the ways out."""

from starlette.responses import Response

from api.console.confirming import confirmation
from api.console.lenses import in_canon
from api.console.routing import Pages
from api.console.selections import EVIDENCE
from api.console.visits import ERRORS, PAGE, Visit

pages = Pages("/u/{universe}/contradictions")

_CLAIM = f"id text validFrom visibility author commit evidence {{ {EVIDENCE} }}"
_FOUND = f"id rule message older {{ {_CLAIM} }} newer {{ {_CLAIM} }} grounds {{ text }}"
_BY_RULE = in_canon(f"contradictions(first: 15, after: $after) {{ {PAGE} nodes {{ {_FOUND} }} }}", "$after: String")
_BY_MODEL = in_canon(
    f"""proseContradictions(connection: $connection, skip: $skip) {{
        pairsChecked pairsLeft contradictions {{ {_FOUND} }} }}""",
    "$connection: String!, $skip: Int!",
)
_SUMMARY = in_canon("contradictions(first: 4) { totalCount nodes { id message } }")
_PREPARE = f"""mutation($universe: String!, $id: ID!, $way: WayOut!, $text: String, $secret: Boolean!) {{
    contradictionPrepare(universe: $universe, contradiction: $id, way: $way, text: $text, secret: $secret) {{
        review {{ id }} {ERRORS} }} }}"""


@pages.get("", needs="keeper")
async def listed(visit: Visit) -> Response:
    found = await visit.canon(_BY_RULE, after=visit.query.text("after"))
    return await visit.page("contradictions/list.html", models=await visit.models(), **found)


@pages.get("/summary", needs="keeper")
async def summary(visit: Visit) -> Response:
    return await visit.part("contradictions/summary.html", **await visit.canon(_SUMMARY))


@pages.post("/prose")
async def by_model(visit: Visit) -> Response:
    """A form, and not a link, since each reading is paid for."""
    form = await visit.form()
    skip, connection = form.whole("skip") or 0, form.required("connection", "The model")
    found = (await visit.canon(_BY_MODEL, skip=skip, connection=connection))["proseContradictions"]
    return await visit.page("contradictions/prose.html", skip=skip, connection=connection, **found)


@pages.post("/settle")
async def settle(visit: Visit) -> Response:
    form = await visit.form()
    way = form.choice("way", "RETCON_OLDER", "RETCON_NEWER", "KEEP_AS_MYSTERY", "EXPLAIN")
    chosen = {"id": form.required("id", "The contradiction"), "way": way, "text": form.text("text")}
    prepared = await visit.write(_PREPARE, **chosen, secret=form.flag("secret"))
    return await confirmation(visit, prepared["review"]["id"], visit.url("contradictions"))
