"""The door for assistants."""

import sys
from typing import Annotated

import typer

from api.cli.client import connect
from api.cli.commands.serving import DEFAULT_PORT, LOOPBACK
from api.cli.failures import CommandError, log_path
from api.cli.listening import listen, origin_of, run_server
from api.cli.options import AsJson
from api.cli.output import print_json, say
from api.cli.settings import read_settings

app = typer.Typer()

_NO_TOKEN = (
    "An assistant needs a token of its own, in CANONRY_MCP_TOKEN or --token. "
    "To make one for a game master: canonry token create Assistant --role agent --narrator"
)


@app.command()
def mcp(
    token: Annotated[
        str | None, typer.Option("--token", metavar="TOKEN", help="Whose role it has. By default, CANONRY_MCP_TOKEN.")
    ] = None,
    http: Annotated[bool, typer.Option("--http", help="Serve /mcp, and all else that `serve` does.")] = False,
    host: Annotated[str | None, typer.Option("--host", metavar="HOST", help="With --http, the address.")] = None,
    port: Annotated[
        int | None, typer.Option("--port", min=0, max=65535, metavar="PORT", help="With --http, the port.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Let an assistant search, play and propose, over MCP.

    An MCP client runs this command, and speaks on its standard input and output. It does not start without a token,
    and no tool commits.
    """
    if http:
        if token is not None:
            raise CommandError("Over HTTP each client sends its own token, so --http takes no --token.")
        _serve_http(host or LOOPBACK, DEFAULT_PORT if port is None else port, as_json)
        return
    if host is not None or port is not None:
        raise CommandError("--host and --port need --http.")
    settings = read_settings()
    if token is None and settings.mcp_token:
        token = settings.mcp_token.get_secret_value()
    if not (token := (token or "").strip()):
        raise CommandError(_NO_TOKEN)
    if sys.stdin.isatty():
        print("Waiting for an MCP client on standard input. Stop with Ctrl-D.", file=sys.stderr)
    from api.mcp.stdio import serve_stdio

    serve_stdio(settings, token)


def _serve_http(host: str, port: int, as_json: bool) -> None:
    # Starting Neo4j can take a minute, so find out first whether the port can be had.
    listen(host, port).close()
    with connect() as client, listen(host, port) as listener:

        def announce() -> None:
            if as_json:
                print_json({"url": f"{origin_of(listener)}/mcp"})
                sys.stdout.flush()
                return
            say(f"Serving MCP at {origin_of(listener)}/mcp", style="bold")
            say("A client sends its token in the header `Authorization: Bearer TOKEN`.")
            say(f"Errors go to {log_path()}. Stop with Ctrl-C.")
            sys.stdout.flush()

        run_server(client.store, listener, announce)
