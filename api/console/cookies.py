"""What the console keeps in a browser: the session, preferences, and a notice for the next page."""

from urllib.parse import quote, unquote

from starlette.requests import HTTPConnection
from starlette.responses import Response

from graph.access.sessions import SESSION_SECONDS

SESSION, NOTICE, THEME, START = "session", "notice", "theme", "start"
_SECONDS = {SESSION: SESSION_SECONDS, NOTICE: 60}
_A_YEAR = 365 * 24 * 60 * 60
# A browser drops a cookie of over 4,096 bytes, and a character can take twelve.
_LONGEST = 300


def _name(request: HTTPConnection, cookie: str) -> str:
    # Cookies ignore ports, and two homes may be served side by side.
    return f"canonry-{cookie}-{request.url.port or 0}"


def read(request: HTTPConnection, cookie: str) -> str:
    return unquote(request.cookies.get(_name(request, cookie), ""))


def write(request: HTTPConnection, response: Response, cookie: str, value: str | None) -> None:
    """None deletes it."""
    response.set_cookie(
        _name(request, cookie),
        quote((value or "")[:_LONGEST]),
        max_age=_SECONDS.get(cookie, _A_YEAR) if value else 0,
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="lax",
    )
