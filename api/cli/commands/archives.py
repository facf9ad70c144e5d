"""`export`, `restore` and `archives`."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from rich.filesize import decimal

from api.cli.client import ERRORS, Client, Json, connect
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson
from api.cli.output import ask, counted, local_time, plain, print_json, say, table
from api.cli.settings import read_settings
from graph.errors import listed, quoted

app = typer.Typer()

_FILE = "name path size writtenAt"
_LIST = f"{{ archives {{ {_FILE} }} }}"
_EXPORT = f"""mutation($file: String!, $universe: String, $story: String) {{
    archiveExport(file: $file, universe: $universe, story: $story) {{
        file {{ {_FILE} }} universes story faults {ERRORS} }} }}"""
_RESTORE = f"""mutation($file: String!, $onClash: OnClash, $choices: [RestoreChoiceInput!], $preview: Boolean!) {{
    archiveRestore(file: $file, onClash: $onClash, choices: $choices, preview: $preview) {{
        story library {{ kind name outcome restoredName }} {ERRORS}
        universes {{
            id name isDeleted head records reviews sources stories outcome restoredName newIds clashesWith
            universe {{ id name }} }} }} }}"""


class OnClash(StrEnum):
    SKIP = "skip"
    RENAME = "rename"
    REPLACE = "replace"


def archive_to_read(client: Client, file: str) -> str:
    """A bare name that is not in the working directory may be one that `archives` lists."""
    if not Path(file).exists() and any(each["name"] == file for each in client.read(_LIST, "archives")):
        return file
    return str(Path(file).absolute())


@app.command()
def export(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The archive to write, such as world.canonry.")],
    universe: Annotated[
        str | None, typer.Option("--universe", "-u", metavar="NAME", help="Only this one, and not everything.")
    ] = None,
    story: Annotated[str | None, typer.Option(metavar="NAME", help="A universe's canon with only this story.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write everything, one universe or one story to an archive.

    It holds history, evidence and every secret, but no tokens. The server may be running.
    """
    if file == "-" or file.endswith(("/", os.sep)):
        raise CommandError("FILE is the name of a file to write, such as world.canonry.")
    with connect() as client:
        if story is not None:
            universe = find_universe(client, universe)["id"]
        path = str(Path(file).absolute())
        done = client.write(_EXPORT, "archiveExport", file=path, universe=universe, story=story)
    if as_json:
        print_json(done)
    if done["faults"]:
        raise CommandError(f"{file} was written, but cannot be restored. {done['faults'][0]}")
    if as_json:
        return None
    what = listed(done["universes"]) if universe else f"the library and {counted(len(done['universes']), 'universe')}"
    told = f"the story {done['story']} with the canon of " if done["story"] else ""
    return say(f"Wrote {told}{what} to {file} ({decimal(int(done['file']['size']))}).")


@app.command()
def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="An archive, or a name that `canonry archives` lists.")],
    on_clash: Annotated[
        OnClash | None, typer.Option(case_sensitive=False, help="What to do if a name is taken, instead of asking.")
    ] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="For an archive's one universe.")] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Say what would be done, and do nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Bring back all that an archive holds, or none of it.

    It asks only if a universe's name is taken. One that is replaced is deleted, and can be undeleted.
    """
    with connect() as client:
        given: Json = {"file": archive_to_read(client, file), "onClash": on_clash and on_clash.name, "choices": []}
        plan = client.write(_RESTORE, "archiveRestore", preview=True, **given)
        if name is not None:
            if len(plan["universes"]) != 1:
                raise CommandError(f"--name is for an archive of one universe; this has {len(plan['universes'])}.")
            given["choices"] = [{"universe": plan["universes"][0]["id"], "name": name}]
            plan = client.write(_RESTORE, "archiveRestore", preview=True, **given)
        if not as_json:
            _say_plan(plan)
        if preview:
            return print_json(plan) if as_json else say("Nothing was restored, since this is a preview.")
        asked = [_choose(each) for each in plan["universes"] if each["outcome"] == "UNDECIDED"]
        given["choices"] = [{"name": name} | each for each in asked] or given["choices"]
        done = client.write(_RESTORE, "archiveRestore", preview=False, **given)
    return print_json(done) if as_json else _say_done(done)


@app.command()
def archives(as_json: AsJson = False) -> None:
    """List the archives that Canonry has kept, newest first."""
    with connect() as client:
        found, folder = client.read(_LIST, "archives"), read_settings().archives
    if as_json:
        return print_json(found)
    if not found:
        return say(f"There is no archive in {folder} yet. `canonry serve` keeps them there.")
    say(f"In {folder}:")
    rows = [(local_time(each["writtenAt"]), decimal(int(each["size"])), each["name"]) for each in found]
    return table(("Written", "Size", "Name"), rows)


def _say_plan(plan: Json) -> None:
    if plan["story"]:
        say(f"An archive of the story {plan['story']}.")
    counts = ("head", "records", "reviews", "sources", "stories")
    rows = [
        (each["name"] + " (deleted)" * each["isDeleted"], *(f"{each[count]:,}" for count in counts), _fate(each))
        for each in plan["universes"]
    ]
    if rows:
        table(("Universe", "Commits", "Records", "Reviews", "Sources", "Stories", "To do"), rows)
    if plan["library"]:
        rows = [(each["name"], each["kind"].lower(), _fate(each)) for each in plan["library"]]
        table(("Library item", "Kind", "To do"), rows)


def _fate(each: Json) -> str:
    named = "" if each["restoredName"] == each["name"] else f" as {each['restoredName']}"
    match each["outcome"]:
        case "UNDECIDED":
            return "choose: the name is taken"
        case "SKIP":
            return "skip: the name is taken" if each.get("clashesWith") else "skip: it is here already"
        case "REPLACE":
            return f"replace {each['restoredName']}"
    return f"add{named}{', with a new id' * each.get('newIds', False)}"


def _choose(universe: Json) -> Json:
    taken = f"A universe is already called {quoted(universe['restoredName'])}."
    while (answer := ask(plain(f"{taken} Type skip, rename or replace:"))) is not None:
        meant = [each for each in OnClash if answer and each.startswith(answer.lower())]
        if meant == [OnClash.RENAME] and (name := ask("Its new name, or nothing to have it numbered:")):
            return {"universe": universe["id"], "name": name}
        if len(meant) == 1:
            return {"universe": universe["id"], "onClash": meant[0].name}
    raise CommandError(f"{taken} Nothing was restored. Choose with --on-clash skip, rename or replace.")


def _say_done(done: Json) -> None:
    restored = [each for each in done["universes"] if each["universe"]]
    for each in restored:
        say(f"Restored {each['universe']['name']} ({each['universe']['id']}){', still deleted' * each['isDeleted']}.")
        if each["outcome"] == "REPLACE":
            say(f"The one it replaced is deleted. To erase it: canonry universe erase {each['clashesWith']}", 2)
    if added := sum(each["outcome"] != "SKIP" for each in done["library"]):
        say(f"Added {counted(added, 'library item')}.")
    if not (restored or added):
        say("There was nothing to restore.")
