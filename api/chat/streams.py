"""Sends a reply as server-sent events, and hangs up on the model when the client does."""

import json
from collections.abc import AsyncIterator, Generator

import anyio
import anyio.to_thread
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from api.chat.failures import described
from play.chats.replies import Chunk

_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}


class Events(StreamingResponse):
    """The first chunk is taken beforehand, so that whatever fails until then has a status of its own."""

    def __init__(self, first: Chunk | None, rest: Generator[Chunk, None, None], threads: anyio.CapacityLimiter) -> None:
        self._rest, self._threads = rest, threads
        super().__init__(self._events(first), headers=_HEADERS, media_type="text/event-stream")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            with anyio.CancelScope(shield=True):
                await anyio.to_thread.run_sync(self._rest.close, limiter=self._threads)

    async def _events(self, chunk: Chunk | None) -> AsyncIterator[str]:
        try:
            while chunk is not None:
                yield f"data: {json.dumps(chunk)}\n\n"
                chunk = await anyio.to_thread.run_sync(next, self._rest, None, limiter=self._threads)
        except Exception as error:
            yield f"data: {json.dumps(described(error)[1])}\n\n"
        yield "data: [DONE]\n\n"
