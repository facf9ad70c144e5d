"""Asking "what if", and deciding what becomes of the answer."""

from starlette.responses import Response

from api.console.advice import GROUNDS, story_meant
from api.console.lenses import in_universe
from api.console.problems import PageError
from api.console.routing import Pages
from api.console.visits import ERRORS, Visit

pages = Pages("/u/{universe}/copilot/what-if")

_LIST = in_universe("head whatIfs { id title status asOf keptAs }")
_ONE = in_universe(
    f"""head whatIf(id: $id) {{ id title status asOf keptAs changes notes model review {{ id }}
        consequences {{ term kind text {GROUNDS} }} }}""",
    "$id: ID!",
)
_ASK = f"""mutation($universe: String!, $sentence: String!, $asOf: Int, $connection: String) {{
    whatIfAsk(universe: $universe, sentence: $sentence, asOf: $asOf, connection: $connection) {{
        whatIf {{ id }} {ERRORS} }} }}"""
_ADOPT = f"""mutation($universe: String!, $id: ID!) {{
    whatIfAdopt(universe: $universe, whatIf: $id) {{ whatIf {{ review {{ id }} }} {ERRORS} }} }}"""
_KEEP = f"""mutation($universe: String!, $id: ID!, $name: String!) {{
    whatIfKeep(universe: $universe, whatIf: $id, name: $name) {{ universe {{ id name }} {ERRORS} }} }}"""
_DISMISS = (
    f"mutation($universe: String!, $id: ID!) {{ whatIfDismiss(universe: $universe, whatIf: $id) {{ {ERRORS} }} }}"
)


async def _page(visit: Visit, template: str, **values: object) -> Response:
    """A what-if needs no story. The frame is given one so that its tabs keep to it."""
    return await visit.page(template, story=await story_meant(visit), tab="what-if", **values)


def _address(visit: Visit, *segments: str) -> str:
    return visit.url("copilot", "what-if", *segments, story=visit.query.text("story"))


@pages.get("", needs="keeper")
async def listed(visit: Visit) -> Response:
    return await _page(visit, "copilot/what_ifs.html", models=await visit.models(), **await visit.universe(_LIST))


@pages.post("")
async def ask(visit: Visit) -> Response:
    form = await visit.form()
    asked = {"sentence": form.required("sentence", "What to suppose"), "connection": form.text("connection")}
    made = await visit.write(_ASK, asOf=form.whole("commit"), **asked)
    return visit.go(_address(visit, made["whatIf"]["id"]))


@pages.get("/{id}", needs="keeper")
async def shown(visit: Visit) -> Response:
    found = await visit.universe(_ONE, id=visit.path["id"])
    if found["whatIf"] is None:
        raise PageError("NOT_FOUND", "There is no such what-if. It may have been dismissed.")
    return await _page(visit, "copilot/what_if.html", **found)


@pages.post("/{id}/adopt")
async def adopt(visit: Visit) -> Response:
    review = (await visit.write(_ADOPT, id=visit.path["id"]))["whatIf"]["review"]
    address = visit.url("reviews", review["id"]) if review else _address(visit)
    return visit.go(address, "Adopted. Nothing is canon until the review is committed.")


@pages.post("/{id}/keep", needs="admin")
async def keep(visit: Visit) -> Response:
    name = (await visit.form()).required("name", "The name")
    kept = (await visit.write(_KEEP, id=visit.path["id"], name=name))["universe"]
    return visit.go(f"/u/{kept['id']}", f"This is {kept['name']}, where it happened.")


@pages.post("/{id}/dismiss")
async def dismiss(visit: Visit) -> Response:
    await visit.write(_DISMISS, id=visit.path["id"])
    return visit.go(_address(visit), "Dismissed.")
