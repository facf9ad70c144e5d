"""An address in a universe that leads nowhere."""

from starlette.responses import Response

from api.console.problems import missing
from api.console.routing import Pages
from api.console.visits import Visit

pages = Pages()


@pages.get("/{rest:path}")
async def stray(visit: Visit) -> Response:
    if not visit.path["rest"]:
        return visit.go(visit.url())
    raise missing("page")
