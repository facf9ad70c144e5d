"""The real MCP client, called as if it blocked."""

import re
from contextlib import asynccontextmanager, contextmanager

import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


class Assistant:
    def __init__(self, portal, client):
        self.wait, self.client = portal.call, client

    def _call(self, tool, arguments):
        result = self.wait(self.client.call_tool, tool, arguments)
        (content,) = result.content
        return result.is_error, content.text

    def __call__(self, tool, **arguments):
        is_error, text = self._call(tool, arguments)
        assert not is_error, text
        return text

    def fails(self, tool, **arguments):
        is_error, text = self._call(tool, arguments)
        assert is_error, text
        return text

    def play(self, text, character="Anne", **more):
        return self("play", story="Marbles", text=text, character=character, **more)

    def narrate(self, text, **more):
        return self("narrate", story="Marbles", text=text, **more)

    def context(self, **more):
        return self("get_context", story="Marbles", **more)


@contextmanager
def connected(client):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client) as entered:
        yield Assistant(portal, entered)


@asynccontextmanager
async def over_http(url, token, **more):
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=120, trust_env=False) as http,
        Client(streamable_http_client(url, http_client=http), **more) as client,
    ):
        yield client


def first_id(text):
    return re.search(r"^- \[(\w+)", text, re.MULTILINE)[1]


def revoke_all(world):
    for each in world.universe("tokens { nodes { id } }")["tokens"]["nodes"]:
        assert not world.mutate("tokenRevoke", id=each["id"])["userErrors"]
