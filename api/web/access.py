"""How a request gives its token, and how a route other than `/graphql` refuses one."""

from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from graph.errors import CanonryError

_STATUS = {"UNAUTHENTICATED": 401, "FORBIDDEN": 403, "NOT_FOUND": 404, "TOO_LARGE": 413, "UNAVAILABLE": 503}


def bearer(fields: Mapping[str, object]) -> str | None:
    header = next((value for name, value in fields.items() if name.lower() == "authorization"), "")
    scheme, _, token = str(header).strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, CanonryError)
    status = _STATUS.get(error.code, 400)
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    return JSONResponse({"code": error.code, "message": str(error)}, status, headers)
