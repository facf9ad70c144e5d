"""The groups `rules` and `sheet`, and the commands for game systems."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from api.cli.client import ERRORS, PAGE, Client, Json, connect
from api.cli.commands import house_rules, sheets
from api.cli.editor import edited
from api.cli.failures import CommandError
from api.cli.json_file import Overwrite, Target, must_be_free, write_json
from api.cli.options import AsJson
from api.cli.output import paragraph, print_json, properties, say, table
from graph.errors import quoted

app = typer.Typer()
systems = typer.Typer(help="Game systems and house rules.", no_args_is_help=True)
app.add_typer(systems, name="rules")
app.add_typer(sheets.app, name="sheet")
systems.add_typer(house_rules.app, name="house")

System = Annotated[str, typer.Argument(metavar="SYSTEM", help="A template's key, or a name or id in the library.")]
Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help="In the place of the one that it has.")]
File = Annotated[Path | None, typer.Option("--file", metavar="FILE", help="Its JSON, or - for standard input.")]

_LONGEST_READ = 1_000_000
_SYSTEM = "id name isTemplate description"
_TEMPLATES = f"{{ gameTemplates {{ {_SYSTEM} }} }}"
_LIBRARY = f"""query($first: Int, $after: String) {{
    gameSystems(first: $first, after: $after) {{ {PAGE} nodes {{ {_SYSTEM} }} }} }}"""
_SHOW = f"query($ref: String!) {{ gameSystem(ref: $ref) {{ {_SYSTEM} definition outline {{ name value }} }} }}"
_CREATE = f"""mutation($name: String, $copyOf: String, $definition: String) {{
    gameSystemCreate(input: {{name: $name, copyOf: $copyOf, definition: $definition}}) {{
        system {{ {_SYSTEM} }} {ERRORS} }} }}"""
_EDIT = f"""mutation($system: String!, $name: String, $definition: String) {{
    gameSystemEdit(system: $system, name: $name, definition: $definition) {{ system {{ {_SYSTEM} }} {ERRORS} }} }}"""
_DELETE = f"mutation($system: String!) {{ gameSystemDelete(system: $system) {{ system {{ id name }} {ERRORS} }} }}"


@systems.command("list")
def list_systems(as_json: AsJson = False) -> None:
    """List the templates, and the game systems in the library."""
    with connect() as client:
        found = [*client.read(_TEMPLATES, "gameTemplates"), *client.pages(_LIBRARY, "gameSystems").nodes]
    if as_json:
        print_json(found)
        return
    table(
        ["Id", "Name", "In"], ([it["id"], it["name"], "templates" if it["isTemplate"] else "library"] for it in found)
    )


@systems.command()
def show(system: System, as_json: AsJson = False) -> None:
    """Show how a game system rolls, and what its characters have."""
    with connect() as client:
        found = _find(client, system)
    if as_json:
        print_json(found | {"definition": json.loads(found["definition"])})
        return
    say(f"{found['name']} ({found['id']})", style="bold")
    if found["description"]:
        paragraph(found["description"], 2)
    properties((each["name"], each["value"]) for each in found["outline"])


@systems.command()
def export(system: System, file: Target, overwrite: Overwrite = False, as_json: AsJson = False) -> None:
    """Write a game system's JSON."""
    must_be_free(file, overwrite)
    with connect() as client:
        found = _find(client, system)
    if not write_json(file, json.loads(found["definition"])):
        return
    if as_json:
        print_json({"id": found["id"], "name": found["name"], "file": str(file)})
    else:
        say(f"Wrote {quoted(found['name'])} to {file}.")


@systems.command()
def create(
    template: Annotated[str | None, typer.Option(metavar="SYSTEM", help="A template or a system to copy.")] = None,
    file: File = None,
    name: Name = None,
    as_json: AsJson = False,
) -> None:
    """Add a game system to the library, from a template or a JSON file."""
    if (template is None) == (file is None):
        raise CommandError("Give either --template or --file.")
    definition = _text(file) if file else None
    with connect() as client:
        _report(
            "Added",
            client.write(_CREATE, "gameSystemCreate", name=name, copyOf=template, definition=definition),
            as_json,
        )


@systems.command()
def edit(system: System, file: File = None, name: Name = None, as_json: AsJson = False) -> None:
    """Rename a game system, or replace its JSON. With neither, open it in EDITOR."""
    definition, is_typed = _text(file) if file else None, file is None and name is None
    with connect() as client:
        if is_typed and not (found := _find(client, system))["isTemplate"]:
            definition = edited(
                json.dumps(json.loads(found["definition"]), indent=2, ensure_ascii=False), "system.json"
            )
        try:
            payload = client.write(_EDIT, "gameSystemEdit", system=system, name=name, definition=definition)
        except CommandError as error:
            if is_typed and definition:
                raise CommandError(f"{error} Your text is in {_kept(definition)}.") from None
            raise
    _report("Saved", payload, as_json)


@systems.command()
def delete(system: System, as_json: AsJson = False) -> None:
    """Delete a game system that no story is played by."""
    with connect() as client:
        _report("Deleted", client.write(_DELETE, "gameSystemDelete", system=system), as_json)


def _find(client: Client, ref: str) -> Json:
    found: Json | None = client.read(_SHOW, "gameSystem", ref=ref)
    if found is None:
        raise CommandError(f"No game system is called {quoted(ref)}. To see them: canonry rules list")
    return found


def _text(file: Path) -> str:
    try:
        if str(file) == "-":
            return sys.stdin.read(_LONGEST_READ)
        with file.open(encoding="utf-8-sig") as opened:
            return opened.read(_LONGEST_READ)
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise CommandError(f"{file} is not text in UTF-8.") from None


def _kept(text: str) -> str:
    from tempfile import NamedTemporaryFile

    with NamedTemporaryFile("w", encoding="utf-8", prefix="game-system-", suffix=".json", delete=False) as file:
        file.write(text)
    return file.name


def _report(done: str, payload: Json, as_json: bool) -> None:
    if as_json:
        print_json(payload["system"])
    else:
        say(f"{done} {quoted(payload['system']['name'])} ({payload['system']['id']}).")
