"""GraphQL over HTTP and WebSocket."""

import json
from collections.abc import Sequence

from pydantic_core import from_json
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.exceptions import ConnectionRejectionError
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL, GRAPHQL_WS_PROTOCOL

from api.context import Context
from api.schema.root import schema
from api.web.access import bearer
from api.web.clients import client_of
from api.web.graphiql import graphiql_page
from graph.access.viewer import Viewer
from graph.errors import CanonryError, RateLimitedError, SettingError
from graph.incidents import fit_to_show
from graph.store.database import Store

# Strawberry's own limit counts queries too, and refuses with no code, so it must not be the first to be met.
_QUERIES_ON_A_SOCKET = 100


class Door(GraphQL[Context, None]):
    def __init__(
        self,
        store: Store,
        origins: Sequence[str] = (),
        protocols: Sequence[str] = (GRAPHQL_TRANSPORT_WS_PROTOCOL, GRAPHQL_WS_PROTOCOL),
    ) -> None:
        held = store.settings.max_subscriptions_per_token
        try:
            super().__init__(
                schema,
                allowed_origins=origins,
                subscription_protocols=protocols,
                max_subscriptions_per_connection=held + _QUERIES_ON_A_SOCKET if held else None,
            )
        except ValueError as error:
            raise SettingError(f"CANONRY_ALLOWED_ORIGINS: {error}") from None
        self._store = store

    async def identify(self, request: HTTPConnection, context: Context) -> Viewer:
        # A browser cannot set a socket's headers, so it sends the token in its first message.
        return await client_of(request).by_token(bearer(context.connection_params or {}) or bearer(request.headers))

    async def get_context(self, request: Request | WebSocket, response: Response | WebSocket) -> Context:
        async def identify(context: Context) -> Viewer:
            try:
                return await self.identify(request, context)
            except RateLimitedError as error:
                if isinstance(response, Response):
                    response.status_code, response.headers["Retry-After"] = 429, str(error.seconds)
                raise
            except Exception as error:
                raise fit_to_show(error) from None

        return Context(self._store, identify)

    async def on_ws_connect(self, context: Context) -> dict[str, object]:
        await context.sign_in()
        try:
            return {"viewer": context.viewer.name}
        except CanonryError as error:
            if error.code != "UNAUTHENTICATED":
                # The guard closes the socket with the reason, and with a code that says to come back.
                raise
            raise ConnectionRejectionError({"code": error.code, "message": str(error)}) from None

    async def render_graphql_ide(self, request: Request) -> Response:
        return HTMLResponse(graphiql_page(self.graphql_ide_html))

    def decode_json(self, data: str | bytes) -> object:
        # Unlike the standard parser, this refuses half a surrogate pair, which no database could store.
        try:
            decoded = from_json(data, allow_inf_nan=False)
        except ValueError as error:
            raise json.JSONDecodeError(str(error), "", 0) from None
        # Strawberry takes a request, its variables and a socket's message for objects without looking.
        if not isinstance(decoded, dict):
            raise json.JSONDecodeError("Expected an object", "", 0)
        return decoded
