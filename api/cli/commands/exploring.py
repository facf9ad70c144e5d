"""`explore`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from api.cli.client import Json, connect
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse
from api.cli.output import paragraph, print_json, say, table
from api.cli.settings import read_settings

if TYPE_CHECKING:
    from graph.settings import Settings

app = typer.Typer()

_ADDRESS = r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?(/\S*)?"
_WARNING = (
    "Browser sees every secret of every universe, and it can write. Keep it from players, and change canon only "
    "through Canonry."
)


@app.command()
def explore(
    universe: InUniverse = None,
    browser: Annotated[
        str | None, typer.Option(metavar="URL", help="Where Neo4j Browser is, for a server of your own.")
    ] = None,
    folder: Annotated[
        Path | None, typer.Option("--folder", metavar="FOLDER", help="Where to put the style and the saved queries.")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the link.")] = False,
    as_json: AsJson = False,
) -> None:
    """Open Neo4j Browser on a universe, with a style sheet and saved queries.

    Browser sees every secret, and can write. With --json, nothing is opened.
    """
    if browser is not None and not re.fullmatch(_ADDRESS, browser):
        raise CommandError("--browser takes an address such as http://localhost:7474/browser/, with no password.")
    with connect() as client:
        found, settings = find_universe(client, universe), read_settings()
    way = _way_in(settings, found, browser) | _files(folder or settings.home / "browser", found)
    if as_json:
        return print_json(way | {"warning": _WARNING})
    paragraph(_WARNING, style="bold")
    say()
    if way["link"] is None:
        _say_where_to_go(way)
    else:
        say(f"Neo4j Browser, on {found['name']}:")
        say(way["link"], 2)
    where = f"the file {way['passwordFile']}" if way["passwordFile"] else "CANONRY_NEO4J_PASSWORD"
    say()
    say(f"Sign in as {way['user']}, with the password in {where}")
    say("Then run the query in the editor. Drop these files on Browser's window, one at a time and only once:")
    table((), [("Style", way["style"]), ("Saved queries", way["savedQueries"])], indent=2)
    say(f"For Bloom, import {way['bloomPerspective']}")
    if way["link"] and not no_open:
        import webbrowser

        if not webbrowser.open(way["link"]):
            say("No web browser could be started here. Open the link yourself.")
    return None


def _way_in(settings: "Settings", universe: Json, page: str | None) -> Json:
    from graph.exploring.browser import link, opening_query
    from graph.server.files import ServerFiles
    from graph.server.managed import ManagedServer

    if settings.neo4j_uri:
        bolt, user, password = re.sub(r"//.*@", "//", settings.neo4j_uri), settings.neo4j_user, None
    else:
        server = ManagedServer(settings).status()
        bolt, user, password = str(server.bolt_uri), "neo4j", str(ServerFiles(settings.home).password)
        page = page or server.browser_url
    return {
        "universe": {"id": universe["id"], "name": universe["name"]},
        "link": page and link(page, bolt, user, universe["id"]),
        "boltUri": bolt,
        "user": user,
        "passwordFile": password,
        "query": opening_query(universe["id"]),
    }


def _files(folder: Path, universe: Json) -> Json:
    from graph.exploring.browser import write_files

    try:
        files = write_files(folder.resolve(), universe["id"], universe["name"])
    except OSError as error:
        raise CommandError(f"Nothing can be written in {folder}: {error.strerror}.") from None
    return {"style": str(files.style), "savedQueries": str(files.queries), "bloomPerspective": str(files.perspective)}


def _say_where_to_go(way: Json) -> None:
    host = re.sub(r":\d+$", "", urlsplit(way["boltUri"]).netloc)
    say(f"CANONRY_NEO4J_URI names your own server, {way['boltUri']}, and Canonry cannot tell where its Browser is.")
    if host.endswith(".neo4j.io"):
        say("Open Query from the Aura console, and paste this:")
    else:
        say(f"Say where, as in --browser http://{host}:7474/browser/, or open it yourself and paste this:")
    for line in way["query"].splitlines():
        say(line, 2)
