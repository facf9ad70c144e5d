"""Watches requests, and serves the metrics."""

import anyio
import anyio.to_thread
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from api.monitoring import metrics
from api.monitoring.requests import WatchingRequests
from api.web.access import bearer
from api.web.clients import client_of
from graph.access.admin_token import admin_token
from graph.checkup.totals import Totals, totals_if_up
from graph.store.database import Store
from nlp.llm import calls

# Prometheus gives a scrape ten seconds.
_PATIENCE_SECONDS = 3
_TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"


def monitoring(store: Store) -> tuple[list[Middleware], list[Route]]:
    if metrics.count_statement not in store.observers:
        store.observers.insert(0, metrics.count_statement)
    calls.observers.add(metrics.count_call)
    return [Middleware(WatchingRequests)], [_metrics_route(store)]


def _metrics_route(store: Store) -> Route:
    own = store.settings.metrics_token
    known = [admin_token(store.settings), *([own.get_secret_value()] if own else [])]

    async def scrape(request: Request) -> Response:
        client, secret = client_of(request), bearer(request.headers)
        # These two need no database, since metrics matter most when it is away.
        if not client.gives(secret, *known):
            (await client.by_token(secret)).must_be_admin("read the metrics")
        body = metrics.exposition(await _totals(store))
        return Response(body, headers={"Content-Type": _TEXT_FORMAT, "Cache-Control": "no-store"})

    return Route("/metrics", scrape)


async def _totals(store: Store) -> Totals | None:
    with anyio.move_on_after(_PATIENCE_SECONDS):
        # A thread of its own, or a server whose threads are all busy would say that Neo4j is down.
        return await anyio.to_thread.run_sync(
            totals_if_up, store, abandon_on_cancel=True, limiter=anyio.CapacityLimiter(1)
        )
    return None
