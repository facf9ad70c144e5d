"""Sends a tool's GraphQL under the caller's token, and turns a refusal into a tool error."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from api.mcp.lines import Json, text
from graph.access.viewer import Viewer
from graph.errors import CanonryError, quoted

if TYPE_CHECKING:
    from graph.store.database import Store

ERRORS = "userErrors { code message field }"
_MOST_ERRORS = 10

InUniverse = Annotated[str | None, Field(description="Only for the admin's token. Any other has its own.")]
AStory = Annotated[str, Field(description="A story's title or id.")]
KnownTo = Annotated[str | None, Field(description="A character: give only what they know or believe.")]


@dataclass(frozen=True)
class Caller:
    store: "Store"
    viewer: Viewer

    async def send(self, query: str, /, **variables: object) -> Json:
        # Importing the schema takes seconds, and a handshake must not wait for it.
        from api.operations import perform

        reply = await perform(self.store, query, variables, self.viewer)
        if errors := reply.get("errors"):
            raise _tool_error([each | each.get("extensions", {}) for each in errors])
        data: Json = reply["data"]
        return data

    def universe(self, named: str | None) -> str:
        if ref := named or self.viewer.universe:
            return ref
        raise refused("INVALID", "The admin's token has every universe, so name one. list_stories lists them.")

    async def read(self, query: str, universe: str | None, /, **variables: object) -> Json:
        """The query takes `$universe`, and asks for that universe alone."""
        ref = self.universe(universe)
        found: Json | None = (await self.send(query, universe=ref, **variables))["universe"]
        if found is None:
            raise refused("NOT_FOUND", f"No universe is called {quoted(ref)}.")
        return found

    async def write(self, mutation: str, universe: str | None, /, **variables: object) -> Json:
        data = await self.send(mutation, universe=self.universe(universe), **variables)
        payload: Json = next(iter(data.values()))
        if payload["userErrors"]:
            raise _tool_error(payload["userErrors"])
        return payload


# A transport's way to check the token, given the HTTP request if there is one.
Admit = Callable[[Any], Awaitable[Caller]]
Call = Context[Admit, Any]


async def caller_of(call: Call) -> Caller:
    try:
        return await call.request_context.lifespan_context(call.request_context.request)
    except CanonryError as error:
        raise refused(error.code, str(error)) from None


def refused(code: str, message: str) -> ToolError:
    return _tool_error([{"code": code, "message": message}])


def _tool_error(errors: Sequence[Json]) -> ToolError:
    def line(error: Json) -> str:
        field = error.get("field") or []
        place = f"Change {int(field[1]) + 1}: " if len(field) > 1 and field[0] == "changes" else ""
        return f"{error.get('code', 'INVALID')}: {place}{text(error['message'])}"

    lines = list(dict.fromkeys(map(line, errors)))
    more = [f"… and {len(lines) - _MOST_ERRORS:,} more."] * (len(lines) > _MOST_ERRORS)
    return ToolError("\n".join([*lines[:_MOST_ERRORS], *more]))
