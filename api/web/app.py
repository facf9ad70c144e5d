"""The ASGI application: the console, `/graphql`, `/mcp`, `/health`, and the routes by which files come and go."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic_core import from_json
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.exceptions import ConnectionRejectionError

from api.chat.routes import chat_routes
from api.console.site import console_routes
from api.context import Context
from api.mcp.routes import MCP_HEADERS, mcp_route
from api.monitoring.web import monitoring
from api.schema.root import schema
from api.web.access import bearer, refused
from api.web.commands import command_routes
from api.web.downloads import download_route
from api.web.graphiql import graphiql_page
from api.web.health import health_route
from api.web.uploads import upload_route
from graph.access.admin_token import admin_token
from graph.access.tokens import authenticate
from graph.access.viewer import Viewer
from graph.errors import CanonryError, SettingError
from graph.search.background import catching_up
from graph.store.database import Store
from graph.upkeep import keeping_up
from play.closing.background import wrapping_up

LARGEST_BODY = 64 * 1024 * 1024


class _Door(GraphQL[Context, None]):
    def __init__(self, store: Store) -> None:
        try:
            super().__init__(schema, allowed_origins=store.settings.allowed_origins)
        except ValueError as error:
            raise SettingError(f"CANONRY_ALLOWED_ORIGINS: {error}") from None
        self._store, self._admin_token = store, admin_token(store.settings)

    async def get_context(self, request: Request | WebSocket, response: Response | WebSocket) -> Context:
        async def identify(context: Context) -> Viewer:
            # A browser cannot set a socket's headers, so it sends the token in its first message.
            secret = bearer(context.connection_params or {}) or bearer(request.headers)
            return await context.read(authenticate, secret, self._admin_token)

        return Context(self._store, identify)

    async def on_ws_connect(self, context: Context) -> dict[str, object]:
        await context.sign_in()
        try:
            return {"viewer": context.viewer.name}
        except CanonryError as error:
            raise ConnectionRejectionError({"code": error.code, "message": str(error)}) from None

    async def render_graphql_ide(self, request: Request) -> Response:
        return HTMLResponse(graphiql_page(self.graphql_ide_html))

    def decode_json(self, data: str | bytes) -> object:
        # Unlike the standard parser, this refuses half a surrogate pair, which no database could store.
        try:
            return from_json(data, allow_inf_nan=False)
        except ValueError as error:
            raise json.JSONDecodeError(str(error), "", 0) from None


def create_app(store: Store) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with catching_up(store), keeping_up(store), wrapping_up(store):
            yield

    door = _Door(store)
    watchers, watching_routes = monitoring(store)
    cors = Middleware(
        CORSMiddleware,
        allow_origins=sorted(door.allowed_origins),
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization", "Content-Type", "Range", "If-Range", "If-None-Match", *MCP_HEADERS],
        expose_headers=["Accept-Ranges", "Content-Disposition", "Content-Range", "ETag"],
    )
    routes = [
        health_route(store),
        *watching_routes,
        *command_routes(store),
        Route("/graphql", door),
        WebSocketRoute("/graphql", door),
        upload_route(store, admin_token(store.settings)),
        download_route(store),
        mcp_route(store, door.allowed_origins),
        *chat_routes(store),
        *console_routes(store),
    ]
    return Starlette(
        routes=routes,
        middleware=[*watchers, cors],
        exception_handlers={CanonryError: refused},
        lifespan=lifespan,
        max_body_size=LARGEST_BODY,
    )
