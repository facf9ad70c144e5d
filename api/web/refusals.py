"""A refusal, in the shape that the clients of each door can read."""

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, Response

from api.chat.failures import failed
from api.web.access import STATUS, refusal_headers
from graph.errors import CanonryError, ErrorCode, RateLimitedError, RefusedError, refusal
from graph.limits import Limits


def refused(request: HTTPConnection, error: CanonryError) -> Response:
    path, status, headers = request.scope["path"], STATUS.get(error.code, 400), refusal_headers(error)
    if path.startswith("/v1/"):
        return failed(error)
    if path == "/graphql":
        wait = {"retryAfter": error.seconds} if isinstance(error, RateLimitedError) else {}
        errors = [{"message": str(error), "extensions": {"code": error.code, **wait}}]
        return JSONResponse({"data": None, "errors": errors}, status, headers)
    # A person reads these: in a tab, or where the console's script shows what it is given.
    if "text/html" in request.headers.get("accept", "") or request.headers.get("x-requested-with") == "canonry":
        return PlainTextResponse(str(error), status, headers)
    return JSONResponse({"code": error.code, "message": str(error)}, status, headers)


def too_large(limits: Limits) -> RefusedError:
    return refusal(
        ErrorCode.TOO_LARGE, f"A request has at most {limits.max_body_bytes:,} bytes (CANONRY_MAX_BODY_BYTES)."
    )
