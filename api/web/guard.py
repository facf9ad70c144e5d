"""Stands before every route: counts requests, words the limit on their size, and masks what goes wrong."""

from collections.abc import Collection
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketDisconnect

from api.web.clients import Client, Clients
from api.web.refusals import refused, too_large
from graph.errors import CanonryError
from graph.incidents import fit_to_show
from graph.store.database import Store

_CLOSE_CODES = {"TOO_LARGE": 1009, "INTERNAL": 1011, "RATE_LIMITED": 1013, "UNAVAILABLE": 1013}
_POLICY_VIOLATION, _LONGEST_REASON = 1008, 123


class Guard:
    def __init__(self, app: ASGIApp, store: Store, uncounted: Collection[str]) -> None:
        self._limits, self._clients, self._uncounted = store.settings, Clients(store), uncounted
        # A route may put a size of its own in its place.
        self._app = RequestBodyLimitMiddleware(app, self._limits.max_body_bytes)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        serve = self._request if scope["type"] == "http" else self._socket
        with suppress(WebSocketDisconnect):
            await serve(self._clients.meet(scope), scope, receive, send)

    async def _request(self, client: Client, scope: Scope, receive: Receive, send: Send) -> None:
        has_begun = is_too_large = False

        async def sending(message: Message) -> None:
            nonlocal has_begun, is_too_large
            if message["type"] == "http.response.start":
                is_too_large = _is_starlettes_refusal(message)
                has_begun = not is_too_large
            if not is_too_large:
                await send(message)

        try:
            if scope["path"] not in self._uncounted:
                client.count_request()
            await self._app(scope, receive, sending)
            if is_too_large:
                raise too_large(self._limits)
        except ClientDisconnect:
            # Nobody is left to answer. The log of requests notes it.
            raise
        except Exception as error:
            shown = fit_to_show(error)
            # Otherwise the server hangs up, so that half a reply is not taken for a whole one.
            if not has_begun:
                await refused(HTTPConnection(scope), shown)(scope, receive, send)

    async def _socket(self, client: Client, scope: Scope, receive: Receive, send: Send) -> None:
        last = ""

        async def receiving() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive":
                client.count_request()
                if len(message.get("bytes") or (message.get("text") or "").encode()) > self._limits.max_body_bytes:
                    raise too_large(self._limits)
            return message

        async def sending(message: Message) -> None:
            nonlocal last
            last = message["type"]
            await send(_closing(message["code"], message.get("reason")) if last == "websocket.close" else message)

        try:
            client.count_request()
            await self._app(scope, receiving, sending)
        except WebSocketDisconnect:
            raise
        except Exception as error:
            shown = fit_to_show(error)
            # The client may have left meanwhile.
            with suppress(OSError, RuntimeError):
                if last != "websocket.close":
                    await _turn_away(shown, bool(last), scope, receive, send)


async def _turn_away(error: CanonryError, is_open: bool, scope: Scope, receive: Receive, send: Send) -> None:
    if not is_open and "websocket.http.response" in scope.get("extensions", {}):
        await refused(HTTPConnection(scope), error)(scope, receive, send)
    else:
        await send(_closing(_CLOSE_CODES.get(error.code, _POLICY_VIOLATION), str(error)))


def _closing(code: int, reason: str | None) -> Message:
    fitting = (reason or "").encode(errors="replace")[:_LONGEST_REASON].decode(errors="ignore")
    return {"type": "websocket.close", "code": code, "reason": fitting}


def _is_starlettes_refusal(start: Message) -> bool:
    """It says only "Content Too Large"."""
    return bool(start["status"] == 413 and Headers(scope=start).get("content-type", "").startswith("text/plain"))
