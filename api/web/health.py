"""`GET /health`."""

import anyio
from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from graph.errors import CanonryError
from graph.store.database import Store
from graph.store.migrations import check_health
from graph.store.outages import OutageError

# An outage is found out sooner. This is for a Neo4j that is at work, and too busy to answer.
_PATIENCE_SECONDS = 5
_HEADERS = {"Cache-Control": "no-store"}


def health_route(store: Store) -> Route:
    # Threads of its own, so that it does not queue behind requests, nor they behind it.
    threads = CapacityLimiter(4)

    async def health(request: Request) -> Response:
        try:
            with anyio.fail_after(_PATIENCE_SECONDS):
                await to_thread.run_sync(check_health, store, abandon_on_cancel=True, limiter=threads)
        except (CanonryError, TimeoutError) as error:
            cause = error.cause if isinstance(error, OutageError) else "Neo4j does not answer."
            return JSONResponse({"status": "unavailable", "cause": cause}, 503, _HEADERS)
        bar = store.outages.bar_to_writing()
        return JSONResponse({"status": "read-only", "cause": bar.cause} if bar else {"status": "ok"}, 200, _HEADERS)

    return Route("/health", health)
