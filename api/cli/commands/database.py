"""`db` and `verify`."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.client import ERRORS, Client, Json, connect
from api.cli.commands.archives import archive_to_read
from api.cli.failures import CommandError
from api.cli.lookup import all_universes, find_universe
from api.cli.options import AsJson
from api.cli.output import counted, paragraph, print_json, say, table
from api.cli.progress import showing_progress
from api.cli.settings import read_settings

if TYPE_CHECKING:
    from graph.server.managed import ManagedServer

app = typer.Typer(name="db", help="Look at, start or stop the managed Neo4j server.")

_VERIFY = "query($universe: String!) { universe(ref: $universe) { verify { check message } } }"
_FINDINGS = "findings { check message }"
_REPAIR = f"mutation($universe: String!) {{ universeRepair(universe: $universe) {{ {_FINDINGS} {ERRORS} }} }}"
_VERIFY_ARCHIVE = f"""mutation($file: String!) {{
    archiveVerify(file: $file) {{ universes {{ id name head {_FINDINGS} }} {ERRORS} }} }}"""


@app.command()
def status(as_json: AsJson = False) -> None:
    """Say whether the server runs, and where. Starts nothing."""
    _report(*_server(), as_json)


@app.command()
def start(as_json: AsJson = False) -> None:
    """Start the server now, and not at the first command."""
    server, own = _server()
    if own is None:
        with showing_progress() as progress:
            server.start(progress)
    _report(server, own, as_json)


@app.command()
def stop(as_json: AsJson = False) -> None:
    """Stop the server, and wait until it has gone."""
    server, own = _server()
    with showing_progress() as progress:
        stopped = server.stop(progress)
    if as_json:
        return print_json({"stopped": stopped, "ownServer": own})
    _say_whose(own)
    return say("Stopped the managed Neo4j server." if stopped else "The managed Neo4j server was not running.")


def verify(
    universe: Annotated[
        str | None, typer.Option("--universe", "-u", metavar="NAME", help="Only this one, and not every universe.")
    ] = None,
    repair: Annotated[
        bool, typer.Option("--repair", help="First make edges, the projection and search again from the records.")
    ] = False,
    archive: Annotated[
        str | None, typer.Option(metavar="FILE", help="Check an archive instead, by restoring it out of sight.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check that canon and its history keep their invariants.

    The status is 1 if anything is found.
    """
    if archive is not None and (repair or universe is not None):
        raise CommandError("--archive checks a whole archive as it is, so it takes neither --repair nor --universe.")
    chosen = []
    with connect() as client:
        for each in _stored(client, universe, repair) if archive is None else _archived(client, archive):
            chosen.append(each)
            if not as_json:
                verdict = counted(len(each["findings"]), "finding") if each["findings"] else "sound"
                say(f"{each['name']}: {'rebuilt; ' * repair}{verdict}.")
                for finding in each["findings"]:
                    paragraph(finding["message"], 2, lead=f"{finding['check']}: ")
    if as_json:
        print_json(chosen)
    elif not chosen:
        say("There is no universe to verify.")
    if faulty := [each for each in chosen if each["findings"]]:
        findings = counted(sum(len(each["findings"]) for each in faulty), "finding")
        hint = "" if repair or archive else " --repair mends edges and the projection."
        raise CommandError(f"Verification failed: {findings} in {counted(len(faulty), 'universe')}.{hint}")


def _stored(client: Client, universe: str | None, repair: bool) -> Iterator[Json]:
    for each in all_universes(client).nodes if universe is None else [find_universe(client, universe)]:
        if repair:
            found = client.write(_REPAIR, "universeRepair", universe=each["id"])["findings"]
        else:
            found = client.read(_VERIFY, "universe.verify", f"Verifying {each['name']}", universe=each["id"])
        yield each | {"findings": found or []}


def _archived(client: Client, file: str) -> Iterator[Json]:
    yield from client.write(_VERIFY_ARCHIVE, "archiveVerify", file=archive_to_read(client, file))["universes"]


def _server() -> tuple["ManagedServer", str | None]:
    """The managed server, and the address of the user's own if they name one."""
    from graph.server.managed import ManagedServer

    settings = read_settings()
    return ManagedServer(settings), settings.neo4j_uri and re.sub(r"//.*@", "//", settings.neo4j_uri)


def _say_whose(own: str | None) -> None:
    if own:
        say(f"CANONRY_NEO4J_URI names your own server, {own}. Canonry uses it, and neither starts nor stops it.")


def _report(server: "ManagedServer", own: str | None, as_json: bool) -> None:
    found = server.status()
    if as_json:
        named = {re.sub(r"_(.)", lambda part: part[1].upper(), name): each for name, each in asdict(found).items()}
        shown = {name: str(each) if isinstance(each, Path) else each for name, each in named.items()}
        return print_json(shown | {"ownServer": own})
    _say_whose(own)
    if not found.running:
        hint = "" if own else " Any command that needs it starts it."
        return say(f"The managed Neo4j server is not running.{hint}")
    say(f"The managed Neo4j {found.version} server is running, as process {found.pid}.")
    sign_in = f"as neo4j, with the password in {found.home / 'password'}"
    places = [("Bolt", found.bolt_uri), ("Browser", found.browser_url), ("Sign in", sign_in), ("Log", found.log)]
    return table((), places, indent=2)
