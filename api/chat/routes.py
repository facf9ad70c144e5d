"""The part of OpenAI's API that a chat client needs."""

from collections.abc import Awaitable, Callable
from typing import Any

import anyio
import anyio.to_thread
from pydantic_core import from_json
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from api.chat.failures import failed
from api.chat.streams import Events
from api.web.access import bearer
from graph.access.admin_token import admin_token
from graph.access.tokens import authenticate
from graph.access.viewer import Viewer
from graph.errors import ErrorCode, refusal
from graph.store.database import Store
from graph.stories.models import Story
from play.chats.chatting import chat
from play.chats.partners import models_for, partners_for

# Apart from the threads that serve everything else, which slow models would otherwise use up.
MOST_AT_ONCE = 64
_LARGEST_BODY = 32 * 2**20


def chat_routes(store: Store) -> list[Route]:
    admin_secret, threads = admin_token(store.settings), anyio.CapacityLimiter(MOST_AT_ONCE)

    def route(path: str, answer: Callable[[Request, Viewer], Awaitable[Response]], *methods: str) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                viewer = await anyio.to_thread.run_sync(authenticate, store, bearer(request.headers), admin_secret)
                return await answer(request, viewer)
            except ClientDisconnect:
                return Response(status_code=400)
            except Exception as error:
                return failed(error)

        return Route(path, endpoint, methods=list(methods))

    async def completions(request: Request, viewer: Viewer) -> Response:
        body = await _body(request)
        chunks = chat(store, viewer, body)
        if body.get("stream"):
            return Events(await anyio.to_thread.run_sync(next, chunks, None, limiter=threads), chunks, threads)
        (completion,) = await anyio.to_thread.run_sync(lambda: list(chunks), limiter=threads)
        return JSONResponse(completion)

    async def models(request: Request, viewer: Viewer) -> Response:
        found = await anyio.to_thread.run_sync(models_for, store, viewer)
        return JSONResponse({"object": "list", "data": [_model(*each) for each in found]})

    async def model(request: Request, viewer: Viewer) -> Response:
        name = request.path_params["name"]
        partners = await anyio.to_thread.run_sync(partners_for, store, viewer, name)
        return JSONResponse(_model(name, partners.seat.story))

    async def other(request: Request, viewer: Viewer) -> Response:
        raise refusal(ErrorCode.NOT_FOUND, "Canonry has only POST /v1/chat/completions and GET /v1/models.")

    return [
        route("/v1/chat/completions", completions, "POST"),
        route("/v1/models", models, "GET"),
        route("/v1/models/{name:path}", model, "GET"),
        route("/v1/{rest:path}", other, "GET", "POST"),
    ]


def _model(name: str, story: Story) -> dict[str, Any]:
    return {"id": name, "object": "model", "created": int(story.created_at.timestamp()), "owned_by": "canonry"}


async def _body(request: Request) -> dict[str, Any]:
    too_large = refusal(ErrorCode.TOO_LARGE, f"A request has at most {_LARGEST_BODY // 2**20} MB.")
    if int(request.headers.get("content-length", 0)) > _LARGEST_BODY:
        raise too_large
    data = bytearray()
    async for block in request.stream():
        data += block
        if len(data) > _LARGEST_BODY:
            raise too_large
    try:
        body = from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise refusal(ErrorCode.INVALID, f"The body is not JSON text: {error}.") from None
    if not isinstance(body, dict):
        raise refusal(ErrorCode.INVALID, "The body must be a JSON object.")
    return body
