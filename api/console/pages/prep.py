"""The prep sheet, with which the co-pilot opens. A player gets their recaps instead."""

from starlette.responses import Response

from api.console.advice import GROUNDS, advice_page, story_meant
from api.console.lenses import in_universe
from api.console.routing import Pages
from api.console.visits import Visit

pages = Pages("/u/{universe}/copilot")

_PREP = in_universe(
    f"""story(ref: $story) {{ prep(connection: $connection) {{
    notes seed model markdown sections {{ topic heading more items {{ text {GROUNDS} }} }} }} }}""",
    "$story: String!, $connection: String",
)
# The tab that has the rest of a section.
_TABS = {
    "LAST_GAME": "recaps",
    "THREADS": "threads",
    "HOOKS": "hooks",
    "DUE": "hooks",
    "FACTIONS": "factions",
    "OUTLINES": "outlines",
    "MYSTERIES": "mysteries",
    "AGENCY": "agency",
}


async def _shown(visit: Visit, connection: str | None) -> Response:
    story = await story_meant(visit)
    found = story and (await visit.universe(_PREP, story=story["id"], connection=connection))["story"]["prep"]
    return await advice_page(visit, "copilot/prep.html", story, tab="", sheet=found, leads_to=_TABS)


@pages.get("")
async def sheet(visit: Visit) -> Response:
    if not visit.viewer.keeps:
        return visit.go(visit.url("copilot", "recaps"))
    return await _shown(visit, None)


@pages.post("")
async def reworded(visit: Visit) -> Response:
    """A form, and not a link, since each rewording is paid for."""
    return await _shown(visit, (await visit.form()).required("connection", "The model"))
