"""Errors in OpenAI's shape."""

from typing import Any

from starlette.responses import JSONResponse, Response

from api.web.access import STATUS, refusal_headers
from graph.errors import RefusedError
from graph.incidents import fit_to_show

_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}


def described(error: Exception) -> tuple[int, dict[str, Any]]:
    """A status and a body."""
    shown = fit_to_show(error)
    # A conflict is a 400 like the rest, since OpenAI's clients take a 409 for something to try again.
    status = STATUS.get(shown.code, 400)
    param = next(iter(shown.problems[0].field), None) if isinstance(shown, RefusedError) else None
    code = {(404, "model"): "model_not_found", (401, None): "invalid_api_key"}.get((status, param), shown.code.lower())
    kind = _TYPES.get(status, "server_error" if status >= 500 else "invalid_request_error")
    return status, {"error": {"message": str(shown), "type": kind, "param": param, "code": code}}


def failed(error: Exception) -> Response:
    shown = fit_to_show(error)
    status, body = described(shown)
    return JSONResponse(body, status, refusal_headers(shown))
