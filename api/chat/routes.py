"""The part of OpenAI's API that a chat client needs."""

from collections.abc import Awaitable, Callable
from typing import Any

import anyio
import anyio.to_thread
from pydantic_core import from_json
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from api.chat.streams import Events
from api.web.access import bearer
from api.web.clients import client_of
from graph.access.viewer import Viewer
from graph.errors import ErrorCode, refusal
from graph.store.database import Store
from graph.stories.models import Story
from play.chats.chatting import chat
from play.chats.partners import models_for, partners_for

# Apart from the threads that serve everything else, which slow models would otherwise use up.
MOST_AT_ONCE = 64


def chat_routes(store: Store) -> list[Route]:
    threads = anyio.CapacityLimiter(MOST_AT_ONCE)

    def route(path: str, answer: Callable[[Request, Viewer], Awaitable[Response]], *methods: str) -> Route:
        async def endpoint(request: Request) -> Response:
            return await answer(request, await client_of(request).by_token(bearer(request.headers)))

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
    try:
        body = from_json(await request.body(), allow_inf_nan=False)
    except ValueError as error:
        raise refusal(ErrorCode.INVALID, f"The body is not JSON text: {error}.") from None
    if not isinstance(body, dict):
        raise refusal(ErrorCode.INVALID, "The body must be a JSON object.")
    return body
