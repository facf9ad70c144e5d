"""The prep sheet, with which the co-pilot opens. A player gets their recaps instead."""

from starlette.responses import Response

from api.console.advice import advice_page, story_meant
from api.console.routing import Pages
from api.console.visits import Visit

pages = Pages("/u/{universe}/copilot")


@pages.get("")
async def sheet(visit: Visit) -> Response:
    if not visit.viewer.keeps:
        return visit.go(visit.url("copilot", "recaps"))
    return await advice_page(visit, "copilot/frame.html", await story_meant(visit), tab="")
