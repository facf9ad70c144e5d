"""The MCP server, whatever carries it."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from functools import wraps
from importlib import metadata
from inspect import getdoc

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from api.mcp import contexts, guidance, playing, proposing, reading
from api.mcp.callers import Admit, refused
from graph.incidents import fit_to_show

_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
# /undo deletes a turn, and /edit rewords one.
_CHANGES = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)

_TOOLS: dict[Callable[..., Awaitable[str]], tuple[str, ToolAnnotations]] = {
    reading.list_stories: ("List universes and stories", _READS),
    reading.search: ("Search", _READS),
    reading.read_entity: ("Read an entity", _READS),
    reading.ask: ("Ask canon", _READS),
    contexts.get_context: ("Get context", _READS),
    playing.roll: ("Roll dice", _READS),
    playing.play: ("Play a turn", _CHANGES),
    playing.narrate: ("Narrate", _ADDS),
    proposing.propose: ("Propose changes", _ADDS),
    proposing.read_reviews: ("Read reviews", _READS),
}


def _version() -> str:
    try:
        return metadata.version("canonry")
    except metadata.PackageNotFoundError:
        return ""


def _masked(tool: Callable[..., Awaitable[str]]) -> Callable[..., Awaitable[str]]:
    """The SDK hides an unexpected error too, but gives nothing by which to find it in the log."""

    @wraps(tool)
    async def call(**arguments: object) -> str:
        try:
            return await tool(**arguments)
        except ToolError:
            raise
        except Exception as error:
            shown = fit_to_show(error)
            raise refused(shown.code, str(shown)) from None

    return call


def create_server(admitting: Callable[[], AbstractAsyncContextManager[Admit]]) -> MCPServer[Admit]:
    server: MCPServer[Admit] = MCPServer(
        "canonry",
        title="Canonry",
        version=_version(),
        instructions=guidance.INSTRUCTIONS,
        lifespan=lambda _: admitting(),
        # Logging is the program's to set up, and no list ever changes.
        log_level=None,
        subscriptions=False,
    )
    for tool, (title, hints) in _TOOLS.items():
        server.add_tool(
            _masked(tool), title=title, description=getdoc(tool), annotations=hints, structured_output=False
        )
    server.prompt(title="Run a game")(guidance.run_game)
    return server
