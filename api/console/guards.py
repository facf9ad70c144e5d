"""What keeps other sites out of the console, and the console off other sites."""

from urllib.parse import urlsplit

from starlette.requests import HTTPConnection, Request

from api.console.problems import PageError

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; media-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # A page holds secrets, and one address answers as a page or as part of one.
    "Cache-Control": "no-store",
}


def is_from_our_pages(request: HTTPConnection) -> bool:
    """`SameSite` alone would let in another port of this host. Over plain HTTP a browser sends only `Origin`."""
    if site := request.headers.get("sec-fetch-site"):
        return site == "same-origin"
    try:
        return urlsplit(request.headers.get("origin", "")).netloc == request.headers.get("host")
    except ValueError:
        return False


def refuse_other_sites(request: Request) -> None:
    if request.method not in ("GET", "HEAD") and not is_from_our_pages(request):
        raise PageError("FORBIDDEN", "This form was not sent from one of Canonry's own pages, so nothing was done.")


def local_path(address: str | None, otherwise: str = "/") -> str:
    """An address that a request names, if it is on this server. Browsers take a backslash for a slash."""
    if address and address.startswith("/") and address[1:2] not in ("/", "\\") and address.isprintable():
        return address
    return otherwise
