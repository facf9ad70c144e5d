"""The schema's subscriptions, for a page that is signed in by its cookie and holds no token."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.exceptions import ConnectionRejectionError
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL

from api.console import cookies
from api.console.guards import is_from_our_pages
from api.context import Context
from api.schema.root import schema
from graph.access.sessions import resume_session
from graph.access.viewer import Viewer
from graph.errors import CanonryError
from graph.store.database import Store

_MOST_SUBSCRIPTIONS = 4


class _Socket(GraphQL[Context, None]):
    def __init__(self, store: Store) -> None:
        protocols = [GRAPHQL_TRANSPORT_WS_PROTOCOL]
        super().__init__(schema, subscription_protocols=protocols, max_subscriptions_per_connection=_MOST_SUBSCRIPTIONS)
        self._store = store

    async def get_context(self, request: Request | WebSocket, response: Response | WebSocket) -> Context:
        async def identify(context: Context) -> Viewer:
            return await context.read(resume_session, cookies.read(request, cookies.SESSION))

        return Context(self._store, identify)

    async def on_ws_connect(self, context: Context) -> dict[str, object]:
        await context.sign_in()
        try:
            return {"viewer": context.viewer.name}
        except CanonryError as error:
            raise ConnectionRejectionError({"code": error.code, "message": str(error)}) from None


def socket_route(store: Store) -> WebSocketRoute:
    door = _Socket(store)

    async def endpoint(socket: WebSocket) -> None:
        # Strawberry alone would let in a handshake that names no origin.
        await (door.run(socket) if is_from_our_pages(socket) else door.reject_websocket(socket))

    return WebSocketRoute("/socket", endpoint)
