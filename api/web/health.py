"""`GET /health`."""

import anyio.to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from graph.errors import CanonryError
from graph.store.database import Store
from graph.store.migrations import check_health


def health_route(store: Store) -> Route:
    async def health(request: Request) -> Response:
        try:
            await anyio.to_thread.run_sync(check_health, store)
        except CanonryError:
            return JSONResponse({"status": "unavailable", "cause": "Neo4j does not answer."}, status_code=503)
        return JSONResponse({"status": "ok"})

    return Route("/health", health)
