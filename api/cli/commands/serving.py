"""`serve` and `demo`."""

import sys
from typing import Annotated
from urllib.parse import quote

import typer

from api.cli.client import connect
from api.cli.failures import log_path
from api.cli.listening import PortTakenError, listen, origin_of, run_server
from api.cli.lookup import as_argument
from api.cli.options import AsJson
from api.cli.output import print_json, say
from api.cli.progress import showing_progress

LOOPBACK, DEFAULT_PORT = "127.0.0.1", 8000

Host = Annotated[str, typer.Option("--host", metavar="HOST", help="The address to listen on.")]
_PORT = typer.Option("--port", min=0, max=65535, metavar="PORT", help="The port to listen on; 0 for any free one.")


def serve(host: Host = LOOPBACK, port: Annotated[int, _PORT] = DEFAULT_PORT, as_json: AsJson = False) -> None:
    """Serve the console and the GraphQL API until Ctrl-C or SIGTERM."""
    # Starting Neo4j can take a minute, so find out first whether the port can be had.
    listen(host, port).close()
    with connect() as client, listen(host, port) as listener:
        console, settings = origin_of(listener), client.store.settings
        url = f"{console}/graphql"
        token_at = "CANONRY_ADMIN_TOKEN" if settings.admin_token else str(settings.home / "admin-token")

        def announce() -> None:
            if as_json:
                served = {"url": url, "console": console, "adminTokenAt": token_at, "log": log_path()}
                print_json(served | {"publicUrl": settings.public_url}, indent=None)
            else:
                say(f"Serving the console at {console} and the API at {url}", style="bold")
                if settings.public_url:
                    say(f"Links for players begin with {settings.public_url}")
                say(f"The admin token is in {token_at}. To print it: canonry token admin")
                if settings.archive_hours:
                    say(f"Archives are kept in {settings.archives}. To list them: canonry archives")
                say(f"The log goes to {log_path()}. Stop with Ctrl-C.")
            sys.stdout.flush()

        run_server(client.store, listener, announce)


def demo(
    host: Host = LOOPBACK,
    port: Annotated[int | None, _PORT] = None,
    load_only: Annotated[bool, typer.Option("--load-only", help="Load the sample world and do not serve.")] = False,
    as_json: AsJson = False,
) -> None:
    """Load the sample world, serve it, and print a link.

    The link signs you in as the admin. A sample world that is already there is left as you have edited it.
    Without --port, it takes 8000 or else any free port.
    """
    if not load_only:
        listen(host, port or 0).close()
    with connect() as client:
        from api.sample.loading import load_sample
        from graph.access.admin_token import admin_token

        with showing_progress() as progress:
            universe = load_sample(client.store, progress=progress)
        if not as_json:
            _suggest(as_argument(universe), universe["name"])
        if load_only:
            if as_json:
                print_json({"universe": universe})
            return
        try:
            listener = listen(host, DEFAULT_PORT if port is None else port)
        except PortTakenError:
            if port is not None:
                raise
            listener = listen(host, 0)
        token = quote(admin_token(client.store.settings), safe="")
        link = f"{origin_of(listener)}/sign-in?next=/u/{universe['id']}#token={token}"

        def announce() -> None:
            if as_json:
                print_json({"universe": universe, "link": link}, indent=None)
            else:
                say()
                say("This link opens it in your browser, signed in as the admin. Stop the server with Ctrl-C.")
                say(link, 2, "bold")
            sys.stdout.flush()

        with listener:
            run_server(client.store, listener, announce)


def _suggest(argument: str, name: str) -> None:
    say(f"The sample world, {name}, is loaded. Some commands to try:")
    for command in (
        "entity list",
        'entity show "Odile Marrack"',
        'entity show "Odile Marrack" --known-to "Tamsin Rook"',
        'search "who cracked the bell"',
        "history",
        "review walk",
        "recap",
        "prep",
    ):
        say(f"canonry {command} -u {argument}", 2)
