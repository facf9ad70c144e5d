"""Errors in OpenAI's shape."""

import logging
import secrets
from typing import Any

from starlette.responses import JSONResponse, Response

from graph.errors import CanonryError, RefusedError

_log = logging.getLogger("canonry")

# A conflict is a 400 like the rest, since OpenAI's clients take a 409 for something to try again.
_STATUS = {"UNAUTHENTICATED": 401, "FORBIDDEN": 403, "NOT_FOUND": 404, "TOO_LARGE": 413, "UNAVAILABLE": 503}
_TYPES = {401: "authentication_error", 403: "permission_error", 500: "server_error", 503: "server_error"}


def described(error: Exception) -> tuple[int, dict[str, Any]]:
    """A status and a body."""
    if isinstance(error, CanonryError):
        status, code, message = _STATUS.get(error.code, 400), error.code.lower(), str(error)
    else:
        reference = secrets.token_hex(4)
        _log.error("Internal error %s", reference, exc_info=error)
        status, code, message = 500, "internal", f"Internal error {reference}; the server's log has the cause."
    param = next(iter(error.problems[0].field), None) if isinstance(error, RefusedError) else None
    code = {(404, "model"): "model_not_found", (401, None): "invalid_api_key"}.get((status, param), code)
    kind = _TYPES.get(status, "invalid_request_error")
    return status, {"error": {"message": message, "type": kind, "param": param, "code": code}}


def failed(error: Exception) -> Response:
    status, body = described(error)
    return JSONResponse(body, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)
