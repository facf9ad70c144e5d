"""`POST /uploads`: a file as the raw body, stored as it arrives."""

import sys

import anyio
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from api.context import Context
from api.web.access import bearer
from api.web.clients import client_of
from graph.access.viewer import Viewer
from graph.assets.contents import HEAVIEST_WRITE
from graph.assets.models import Upload
from graph.assets.sweeping import KEPT
from graph.assets.uploads import Receiver
from graph.errors import ErrorCode, refusal
from graph.store.database import Store

# The receiver keeps the limit, and says what it is.
ANY_SIZE = sys.maxsize
_PATIENCE_SECONDS = 120
_UNADDRESSED = "Say where it goes and what it is called: /uploads?universe=NAME&name=FILE."


def upload_route(store: Store) -> Route:
    async def upload(request: Request) -> Response:
        viewer = await client_of(request).by_token(bearer(request.headers))
        viewer.must_keep("upload files")
        universe, name = (request.query_params.get(each) for each in ("universe", "name"))
        if not (universe and name):
            raise refusal(ErrorCode.INVALID, _UNADDRESSED)
        stored = await take_upload(store, viewer, request, universe, name)
        said = {"name": stored.name, "size": stored.size, "mediaType": stored.media_type, "sha256": stored.digest}
        return JSONResponse({"id": stored.uid, **said, "expiresAt": (stored.created_at + KEPT).isoformat()}, 201)

    return Route("/uploads", upload, methods=["POST"], max_body_size=ANY_SIZE)


async def take_upload(store: Store, viewer: Viewer, request: Request, universe: str, name: str) -> Upload:
    """Stores a request's body. If it is refused or stops arriving, nothing is left of it."""

    async def identify(context: Context) -> Viewer:
        return viewer

    context = Context(store, identify)
    await context.sign_in()
    receiver = await context.write(Receiver, universe, name, _announced_size(request.headers))
    try:
        return await _receive(context, request, receiver)
    except BaseException as error:
        with anyio.CancelScope(shield=True):
            await context.read(lambda _: receiver.abandon())
        if isinstance(error, ClientDisconnect | TimeoutError):
            raise refusal(ErrorCode.INVALID, "The file stopped arriving. Send it again.") from None
        raise


def _announced_size(headers: Headers) -> int:
    # Either would be stored with its wrapping, as a file that nothing can read.
    is_form = headers.get("content-type", "").lower().startswith("multipart/form-data")
    if is_form or headers.get("content-encoding", "identity").lower() != "identity":
        raise refusal(ErrorCode.INVALID, "Send the file itself as the body, not in a form and not compressed.")
    length = headers.get("content-length", "")
    return int(length[:20]) if length.isdecimal() else 0


async def _receive(context: Context, request: Request, receiver: Receiver) -> Upload:
    pieces, waiting = request.stream(), bytearray()
    while True:
        with anyio.fail_after(_PATIENCE_SECONDS):
            piece = await anext(pieces, None)
        waiting += piece or b""
        if piece is None or len(waiting) >= HEAVIEST_WRITE:
            await context.write(lambda _, __, data: receiver.take(data), bytes(waiting))
            waiting.clear()
        if piece is None:
            return await context.write(lambda *_: receiver.finish())
