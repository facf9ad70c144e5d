"""`vault`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.client import Json, connect
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo
from api.cli.output import counted, print_json, say
from api.cli.progress import showing_progress

if TYPE_CHECKING:
    from api.vault.folder import Outcome

app = typer.Typer()


@app.command()
def vault(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new folder, or a vault to bring up to date.")],
    universe: InUniverse = None,
    known_to: KnownTo = None,
    public: Annotated[bool, typer.Option("--public", help="Only what everyone knows.")] = False,
    as_of: AsOf = None,
    at: At = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace or remove notes even if they were edited or are your own.")
    ] = False,
    new_audience: Annotated[
        bool, typer.Option("--new-audience", help="Write into a players' vault what they were not given before.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Write a universe as Markdown notes for Obsidian: all of it, or only what some may know."""
    from api.vault.folder import check_audience, update_folder
    from api.vault.notes import write_notes
    from api.vault.reading import read_world

    if public and known_to is not None:
        raise CommandError("Give --known-to or --public, not both.")
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file, and a vault is a folder.")
    with connect() as client, showing_progress() as progress:

        def ask(query: str, variables: Json) -> Json:
            found: Json | None = client.read(query, "universe", **variables)
            if found is None:
                raise CommandError("The universe was deleted while it was being read.")
            return found

        target = find_universe(client, universe)["id"]
        view = {"universe": target, "asOf": as_of, "at": at, "knownTo": known_to, "publicOnly": public}
        world = read_world(ask, view, progress)
        if not new_audience:
            check_audience(folder, world.audience, is_of_another_time=(as_of, at) != (None, None))
        notes = write_notes(world, progress)
        outcome = update_folder(folder, notes, world.audience, overwrite=overwrite, progress=progress)
    if as_json:
        print_json({"folder": str(folder), "audience": world.audience, "asOf": world.as_of, "at": at} | asdict(outcome))
    else:
        when = "" if at is None else f" at {at}"
        say(f"{folder} holds {world.name}{when} for {world.audience}, as of commit {world.as_of}.")
        _show(outcome)
    if outcome.kept:
        raise CommandError(
            f"The vault is out of date in {counted(len(outcome.kept), 'file')} with your own work. "
            "Move that elsewhere, or give it up with --overwrite."
        )


def _show(outcome: "Outcome") -> None:
    written, removed = counted(len(outcome.written), "note"), len(outcome.removed)
    say(f"{written} written, {removed:,} removed, {outcome.unchanged:,} unchanged.")
    for path, clash in outcome.overwritten.items():
        say(f"{'Removed' if path in outcome.removed else 'Replaced'} {path} ({clash}).")
    for path, clash in outcome.kept.items():
        say(f"Left {path} as it is ({clash}).")
