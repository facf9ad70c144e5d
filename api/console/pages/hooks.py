"""The co-pilot's plot hooks."""

from starlette.responses import Response

from api.console.advice import GROUNDS, advice_page, story_meant
from api.console.lenses import in_universe
from api.console.routing import Pages
from api.console.visits import ERRORS, Visit

pages = Pages("/u/{universe}/copilot/hooks")

HOOK = f"key kind horizon title description whyNow outcomes entities {{ id name }} threads {{ id text }} {GROUNDS}"
_HORIZONS = {"IMMEDIATE": "Immediate", "NEAR": "Near", "LONG_TERM": "Long term"}
_KINDS = {
    "UNSTABLE_ALLIANCE": "Unstable alliance",
    "DIVIDED_LOYALTY": "Divided loyalty",
    "CLASHING_GOALS": "Clashing goals",
    "DEADLINE": "Deadline",
    "CLOCK": "Clock",
    "DANGEROUS_SECRET": "Dangerous secret",
    "LONG_UNSEEN": "Long unseen",
}
_HOOKS = in_universe(
    f"""story(ref: $story) {{
    hooks(first: 20, horizon: $horizon, kinds: $kinds, entity: $entity, connection: $connection) {{
        totalCount problem nodes {{ {HOOK} }} }} }}""",
    "$story: String!, $horizon: HookHorizon, $kinds: [HookKind!], $entity: Mention, $connection: String",
)
_SAVE = f"""mutation($universe: String!, $story: String!, $key: ID!, $title: String, $text: String) {{
    hookSave(universe: $universe, story: $story, key: $key, title: $title, text: $text) {{ {ERRORS} }} }}"""
_DISMISS = f"""mutation($universe: String!, $story: String!, $key: ID!) {{
    hookDismiss(universe: $universe, story: $story, key: $key) {{ {ERRORS} }} }}"""


async def _listed(visit: Visit, connection: str | None) -> Response:
    story, query, found = await story_meant(visit), visit.query, None
    kind = query.choice("kind", *_KINDS)
    filters = {"horizon": query.choice("horizon", *_HORIZONS), "kinds": kind and [kind], "entity": query.text("entity")}
    if story:
        found = (await visit.universe(_HOOKS, story=story["id"], connection=connection, **filters))["story"]["hooks"]
    return await advice_page(
        visit, "copilot/hooks.html", story, tab="hooks", hooks=found, horizons=_HORIZONS, kinds=_KINDS
    )


@pages.get("", needs="keeper")
async def listed(visit: Visit) -> Response:
    return await _listed(visit, None)


@pages.post("")
async def reworded(visit: Visit) -> Response:
    """A form, and not a link, since each rewording is paid for."""
    return await _listed(visit, (await visit.form()).required("connection", "The model"))


@pages.post("/save")
async def save(visit: Visit) -> Response:
    form = await visit.form()
    story, key = form.required("story", "The story"), form.required("key", "The hook")
    await visit.write(_SAVE, story=story, key=key, title=form.text("title"), text=form.text("text"))
    return visit.go_back(form, visit.url("copilot", "hooks", story=story), "Saved as a thread.")


@pages.post("/dismiss")
async def dismiss(visit: Visit) -> Response:
    form = await visit.form()
    story, key = form.required("story", "The story"), form.required("key", "The hook")
    await visit.write(_DISMISS, story=story, key=key)
    return visit.go_back(
        form, visit.url("copilot", "hooks", story=story), "Dismissed. It is among the dismissed threads."
    )
