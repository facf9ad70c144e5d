"""`GET /assets/LINK`: an asset's bytes, served so that no browser runs them."""

import re
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from graph.assets.contents import stream
from graph.assets.links import follow_link
from graph.assets.media import INLINE
from graph.assets.models import Asset
from graph.store.database import Store

_INERT = {
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "sandbox; default-src 'none'; media-src 'self'; style-src 'unsafe-inline'",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "cross-origin",
    # A browser may keep it, but asks each time, so that concealing it takes effect.
    "Cache-Control": "private, no-cache",
    "Accept-Ranges": "bytes",
}
_RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})", re.IGNORECASE)
# With those that reorder text, by which a name can seem to end otherwise than it does.
_UNFIT = re.compile(r"[\x00-\x1f\x7f-\x9f/\\\u202a-\u202e\u2066-\u2069]")
_LONGEST_NAME = 200


def download_route(store: Store) -> Route:
    def download(request: Request) -> Response:
        asset = follow_link(store, request.path_params["link"])
        tag = f'"{asset.digest}"'
        headers = _INERT | {"ETag": tag}
        known = {each.strip().removeprefix("W/") for each in request.headers.get("if-none-match", "").split(",")}
        if known & {tag, "*"}:
            return Response(status_code=304, headers=headers)

        is_ranged = request.method == "GET" and request.headers.get("if-range", tag) == tag
        wanted = byte_range(request.headers.get("range", ""), asset.size) if is_ranged else None
        if wanted is not None and not wanted:
            return Response(status_code=416, headers=headers | {"Content-Range": f"bytes */{asset.size}"})
        if wanted:
            headers["Content-Range"] = f"bytes {wanted.start}-{wanted.stop - 1}/{asset.size}"
        span = wanted or range(asset.size)
        headers |= {"Content-Length": str(len(span)), "Content-Disposition": disposition(asset)}
        body = stream(store, asset, span.start, span.stop) if request.method == "GET" else iter(())
        return StreamingResponse(body, 206 if wanted else 200, headers, asset.media_type)

    return Route("/assets/{link}", download)


def byte_range(header: str, size: int) -> range | None:
    """Empty if it lies outside the file. None for several ranges or a malformed one, which a server may ignore."""
    found = _RANGE.fullmatch(header.strip())
    first, last = found.groups() if found else ("", "")
    if not first:
        return range(max(size - int(last), 0), size) if last else None
    if last and int(last) < int(first):
        return None
    return range(int(first), min(int(last) + 1, size) if last else size)


def disposition(asset: Asset) -> str:
    name = _UNFIT.sub("_", asset.file_name)[-_LONGEST_NAME:]
    plain = re.sub(r"[^A-Za-z0-9 ._()-]", "_", name)
    how = "inline" if asset.media_type in INLINE else "attachment"
    return f"{how}; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
