"""How a request gives its token, and the status with which it is refused."""

from collections.abc import Mapping

from graph.errors import CanonryError, RateLimitedError

STATUS = {
    "UNAUTHENTICATED": 401,
    "FORBIDDEN": 403,
    "NOT_FOUND": 404,
    "TOO_LARGE": 413,
    "RATE_LIMITED": 429,
    "INTERNAL": 500,
    "UNAVAILABLE": 503,
    "TIMED_OUT": 504,
}


def bearer(fields: Mapping[str, object]) -> str | None:
    header = next((value for name, value in fields.items() if name.lower() == "authorization"), "")
    scheme, _, token = str(header).strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def refusal_headers(error: CanonryError) -> dict[str, str]:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    if error.code == "UNAUTHENTICATED":
        headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, RateLimitedError):
        headers["Retry-After"] = str(error.seconds)
    return headers
