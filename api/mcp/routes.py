"""`/mcp`: streamable HTTP with no sessions, so that any API process can answer any request."""

from collections.abc import Collection
from contextlib import nullcontext
from functools import cache
from typing import TYPE_CHECKING

import anyio.to_thread
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from api.web.access import bearer
from api.web.clients import client_of
from graph.errors import ForbiddenError, quoted
from graph.store.database import Store

if TYPE_CHECKING:
    from mcp.server.mcpserver import MCPServer

    from api.mcp.callers import Admit

# Those that a client in a browser sends.
MCP_HEADERS = ["Mcp-Protocol-Version", "Mcp-Method", "Mcp-Name"]


@cache
def _server() -> "MCPServer[Admit]":
    """The SDK takes a second to import, which only a server that gets an MCP request should pay."""
    from api.mcp.callers import Caller
    from api.mcp.server import create_server

    async def admit(request: Request) -> Caller:
        return Caller(request.state.store, request.state.viewer)

    return create_server(lambda: nullcontext(admit))


class _Door:
    def __init__(self, store: Store, origins: Collection[str]) -> None:
        self._store, self._origins = store, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        self._refuse_other_sites(request)
        viewer = await client_of(request).by_token(bearer(request.headers))
        # Read here, since the SDK would take a body that is too large, or that breaks off, for a fault of its own.
        unread = [{"type": "http.request", "body": await request.body()}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        scope["state"] = {**scope.get("state", {}), "store": self._store, "viewer": viewer}
        server = await anyio.to_thread.run_sync(_server)
        from mcp.server.transport_security import TransportSecuritySettings

        # The SDK's own check allows only loopback, and a page on a rebound name would have no token.
        unchecked = TransportSecuritySettings(enable_dns_rebinding_protection=False)
        # This makes a new manager. With no sessions it holds nothing, so it need not outlive the request.
        server.streamable_http_app(
            stateless_http=True,
            json_response=True,
            transport_security=unchecked,
            max_request_body_size=self._store.settings.max_body_bytes,
        )
        manager = server.session_manager
        async with manager.run():
            await manager.handle_request(scope, replay, send)

    def _refuse_other_sites(self, request: Request) -> None:
        origin = request.headers.get("origin")
        if origin is None or "*" in self._origins or origin in self._origins:
            return
        if origin.partition("://")[2] != request.headers.get("host"):
            raise ForbiddenError(f"The origin {quoted(origin)} is not in CANONRY_ALLOWED_ORIGINS.")


def mcp_route(store: Store, origins: Collection[str]) -> Route:
    return Route("/mcp", _Door(store, origins))
