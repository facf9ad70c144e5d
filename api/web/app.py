"""The ASGI application: the console, `/graphql`, `/mcp`, `/health`, and the routes by which files come and go."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route, WebSocketRoute

from api.chat.routes import chat_routes
from api.console.site import console_routes
from api.mcp.routes import MCP_HEADERS, mcp_route
from api.monitoring.web import monitoring
from api.web.commands import command_routes
from api.web.doors import Door
from api.web.downloads import download_route
from api.web.guard import Guard
from api.web.health import health_route
from api.web.uploads import upload_route
from graph.search.background import catching_up
from graph.store.database import Store
from graph.upkeep import keeping_up
from play.closing.background import wrapping_up


def create_app(store: Store) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with catching_up(store), keeping_up(store), wrapping_up(store):
            yield

    door = Door(store, store.settings.allowed_origins)
    watchers, watching_routes = monitoring(store)
    cors = Middleware(
        CORSMiddleware,
        allow_origins=sorted(door.allowed_origins),
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization", "Content-Type", "Range", "If-Range", "If-None-Match", *MCP_HEADERS],
        expose_headers=["Accept-Ranges", "Content-Disposition", "Content-Range", "ETag", "Retry-After"],
    )
    # A flood must not make a server seem dead, nor shut out the machine's own user.
    uncounted = [health_route(store), *command_routes(store)]
    guard = Middleware(Guard, store, {each.path for each in uncounted})
    routes = [
        *uncounted,
        *watching_routes,
        Route("/graphql", door),
        WebSocketRoute("/graphql", door),
        upload_route(store),
        download_route(store),
        mcp_route(store, door.allowed_origins),
        *chat_routes(store),
        *console_routes(store),
    ]
    return Starlette(routes=routes, middleware=[*watchers, cors, guard], lifespan=lifespan)
