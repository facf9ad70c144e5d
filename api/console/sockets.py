"""The schema's subscriptions, for a page that is signed in by its cookie and holds no token."""

from starlette.requests import HTTPConnection
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL

from api.console import cookies
from api.console.guards import is_from_our_pages
from api.context import Context
from api.web.clients import client_of
from api.web.doors import Door
from graph.access.viewer import Viewer
from graph.store.database import Store


class _Socket(Door):
    async def identify(self, request: HTTPConnection, context: Context) -> Viewer:
        return await client_of(request).by_session(cookies.read(request, cookies.SESSION))


def socket_route(store: Store) -> WebSocketRoute:
    door = _Socket(store, protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL])

    async def endpoint(socket: WebSocket) -> None:
        # Strawberry alone would let in a handshake that names no origin.
        await (door.run(socket) if is_from_our_pages(socket) else door.reject_websocket(socket))

    return WebSocketRoute("/socket", endpoint)
