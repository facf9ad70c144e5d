"""Gives each request an id, a line in the log and its place in the metrics."""

import logging
import random
import time

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.monitoring import metrics
from api.monitoring.logs import FIELDS, REQUESTS
from api.monitoring.operations import OK, OTHER
from api.monitoring.traces import Operation, Trace, current_trace

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
# The second is nginx's word for a client that left.
_FAILED, _LEFT = 500, 499
_OF_A_HANDSHAKE = {"websocket.accept": 101, "websocket.close": 403}
_LONGEST_ADDRESS = 45
_log = logging.getLogger(REQUESTS)


class WatchingRequests:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._has_warned = app, False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        self._warn_of_an_untrusted_proxy(scope)
        is_socket, began = scope["type"] == "websocket", time.perf_counter()
        status, telling = 0, None

        def finished(operation: Operation) -> None:
            nonlocal telling
            metrics.count_operation(operation)
            if is_socket:
                _write("operation", _described(operation) | {"ms": round(operation.seconds * 1000, 1)})
            elif telling is None or telling.code == OK:
                # A page runs several. Its line has the first that failed, or else the last.
                telling = operation

        async def noting(message: Message) -> None:
            nonlocal status
            if not status:
                status = message.get("status") or _OF_A_HANDSHAKE.get(message["type"], 0)
                message = {**message, "headers": [*message.get("headers", ()), (b"x-request-id", trace.id.encode())]}
            await send(message)

        trace = Trace(f"req_{random.getrandbits(64):016x}", finished, metrics.SUBSCRIPTIONS.track_inprogress)
        outer = current_trace.set(trace)
        try:
            with (metrics.SOCKETS if is_socket else metrics.IN_FLIGHT).track_inprogress():
                await self._app(scope, receive, noting)
        except ClientDisconnect:
            status = status or _LEFT
        finally:
            _end(scope, status or _FAILED, time.perf_counter() - began, telling)
            current_trace.reset(outer)

    def _warn_of_an_untrusted_proxy(self, scope: Scope) -> None:
        is_plain = scope.get("scheme", "http") == "http"
        if is_plain and not self._has_warned and (b"x-forwarded-proto", b"https") in scope["headers"]:
            self._has_warned = True
            logging.getLogger("canonry").warning(
                "%s says that it forwards HTTPS, and is not in CANONRY_TRUSTED_PROXIES. If it is your proxy, add it: "
                "until then cookies are not marked Secure, and all its clients count as one.",
                _client(scope),
            )


def _end(scope: Scope, status: int, seconds: float, operation: Operation | None) -> None:
    is_socket = scope["type"] == "websocket"
    method = "SOCKET" if is_socket else scope["method"] if scope["method"] in _METHODS else OTHER
    # The route's pattern, since the path itself holds names, and its query string signed links.
    route = getattr(scope.get("route"), "path", OTHER)
    metrics.count_request(method, route, status, None if is_socket else seconds)
    fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
    _write("request", fields | {"client": _client(scope)} | (_described(operation) if operation else {}))


def _client(scope: Scope) -> str | None:
    return str(scope["client"][0])[:_LONGEST_ADDRESS] if scope.get("client") else None


def _described(operation: Operation) -> dict[str, object]:
    return {"type": operation.type, "field": operation.field, "operation": operation.name, "code": operation.code}


def _write(event: str, fields: dict[str, object]) -> None:
    _log.info(event, extra={FIELDS: fields})
