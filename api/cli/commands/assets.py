"""`asset`."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from rich.filesize import decimal as file_size

from api.cli.asset_files import LARGEST_MB, as_input, fetched, save
from api.cli.client import ERRORS, PAGE, Client, Json, connect
from api.cli.failures import CommandError
from api.cli.lookup import all_sources, find_universe, pick
from api.cli.options import AsJson, InUniverse, Limit
from api.cli.output import print_json, say, table

app = typer.Typer()
_group = typer.Typer(name="asset", help="Keep portraits, maps and other files with a universe.")
app.add_typer(_group)


class Role(StrEnum):
    ORIGINAL = "original"
    PORTRAIT = "portrait"
    MAP = "map"
    OTHER = "other"


class Visibility(StrEnum):
    PUBLIC = "public"
    SECRET = "secret"


_ASSET = "id name role visibility mediaType size sha256 createdAt removedAt entity { id name } source { id title }"
_BY_ID = f"query($universe: String!, $id: ID!) {{ universe(ref: $universe) {{ asset(id: $id) {{ {_ASSET} }} }} }}"
_LIST = f"""query($universe: String!, $role: AssetRole, $entity: Mention, $source: ID, $removed: Boolean!, $first: Int,
    $after: String) {{ universe(ref: $universe) {{ assets(role: $role, entity: $entity, source: $source,
    removed: $removed, first: $first, after: $after) {{ {PAGE} nodes {{ FIELDS }} }} }} }}"""
_TYPES = {"universe": "String!", "id": "ID!", "file": "AssetFileInput!", "input": "AssetInput!"}

Which = Annotated[str, typer.Argument(metavar="ASSET", help="An asset's file name or id.")]
Given = Annotated[Path, typer.Argument(metavar="FILE", help=f"Of up to {LARGEST_MB} MB.")]
InRole = Annotated[Role | None, typer.Option("--role", case_sensitive=False, help="What it is for.")]
OfEntity = Annotated[str | None, typer.Option("--entity", "-e", metavar="ENTITY", help="The entity that it shows.")]
OfSource = Annotated[str | None, typer.Option("--source", metavar="SOURCE", help="The source that it belongs to.")]
Named = Annotated[str | None, typer.Option("--name", metavar="NAME", help="The file name that it is shown by.")]
Seen = Annotated[
    Visibility | None,
    typer.Option(case_sensitive=False, help="Players see a public one if they may see its entity and its source."),
]


@_group.callback(invoke_without_command=True)
def _help_if_bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


@_group.command()
def add(
    path: Given,
    role: InRole = None,
    entity: OfEntity = None,
    source: OfSource = None,
    visibility: Seen = None,
    name: Named = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Store a file. It is secret unless told otherwise."""
    file = as_input(path)
    with connect() as client:
        target = find_universe(client, universe)
        details = _details(client, target, name, role, entity, source, visibility)
        _report("Stored", _write(client, "assetAdd", universe=target["id"], file=file, input=details), as_json)


@_group.command("list")
def list_assets(
    role: InRole = None,
    entity: OfEntity = None,
    source: OfSource = None,
    removed: Annotated[bool, typer.Option("--removed", help="The removed and replaced ones instead.")] = False,
    universe: InUniverse = None,
    limit: Limit = 50,
    as_json: AsJson = False,
) -> None:
    """List assets, newest first."""
    with connect() as client:
        target = find_universe(client, universe)
        wanted = _details(client, target, None, role, entity, source, None) | {"removed": removed}
        found = client.pages(_LIST.replace("FIELDS", _ASSET), "universe.assets", limit, universe=target["id"], **wanted)
    if as_json:
        print_json(found.nodes)
    elif not found.nodes:
        say("There are no such assets. Add one with: canonry asset add FILE")
    else:
        rows = [
            (
                each["id"],
                each["name"],
                each["role"].lower(),
                file_size(each["size"]),
                each["visibility"].lower(),
                _of(each),
            )
            for each in found.nodes
        ]
        table(("Id", "Name", "Role", "Size", "Visibility", "Of"), rows)
        found.say_what_is_left()


@_group.command()
def get(
    asset: Which,
    to: Annotated[str, typer.Argument(metavar="FILE", help="Where to write it, or - for standard output.")],
    force: Annotated[bool, typer.Option("--force", help="Write over a file that is there.")] = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Write an asset's bytes to a file."""
    if to == "-" and (as_json or sys.stdout.isatty()):
        raise CommandError("Standard output takes a file's bytes only when it is redirected, and without --json.")
    if to != "-" and (Path(to).is_dir() or (os.path.lexists(to) and not force)):
        raise CommandError(f"{to} is there already. Give the name of a new file, or --force to write over a file.")
    with connect() as client:
        target = find_universe(client, universe)["id"]
        found = _find(client, target, asset)
        if to == "-":
            sys.stdout.buffer.writelines(fetched(client, target, found))
            return
        save(Path(to), fetched(client, target, found))
    if as_json:
        print_json(found | {"path": to})
    else:
        say(f"Wrote {found['name']} ({file_size(found['size'])}) to {to}.")


@_group.command()
def edit(
    asset: Which,
    role: InRole = None,
    entity: OfEntity = None,
    source: OfSource = None,
    visibility: Seen = None,
    name: Named = None,
    no_entity: Annotated[bool, typer.Option("--no-entity", help="Take its link to an entity away.")] = False,
    no_source: Annotated[bool, typer.Option("--no-source", help="Take its link to a source away.")] = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Change an asset's name, role, links or visibility."""
    if (entity and no_entity) or (source and no_source):
        raise CommandError("Give a link or take it away, not both.")
    with connect() as client:
        target = find_universe(client, universe)
        details = _details(client, target, name, role, entity, source, visibility)
        details |= {field: None for field, unlink in (("entity", no_entity), ("source", no_source)) if unlink}
        if not details:
            raise CommandError("Say what to change: --name, --role, --entity, --source or --visibility.")
        uid = _find(client, target["id"], asset)["id"]
        _report("Changed", _write(client, "assetEdit", universe=target["id"], id=uid, input=details), as_json)


@_group.command()
def replace(asset: Which, path: Given, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Put another file in an asset's place. The old one is kept as removed."""
    file = as_input(path)
    with connect() as client:
        target = find_universe(client, universe)["id"]
        uid = _find(client, target, asset)["id"]
        _report("Stored", _write(client, "assetReplace", universe=target, id=uid, file=file), as_json)


@_group.command()
def remove(asset: Which, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Remove an asset. It can be restored until retention prunes it."""
    with connect() as client:
        target = find_universe(client, universe)["id"]
        removed = _write(client, "assetRemove", universe=target, id=_find(client, target, asset)["id"])
    if as_json:
        print_json(removed)
    else:
        say(f"Removed {removed['name']}. To bring it back: canonry asset restore {removed['id']} -u {target}")


@_group.command()
def restore(asset: Which, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Bring back an asset that was removed or replaced."""
    with connect() as client:
        target = find_universe(client, universe)["id"]
        uid = _find(client, target, asset, removed=True)["id"]
        _report("Restored", _write(client, "assetRestore", universe=target, id=uid), as_json)


def _write(client: Client, field: str, **variables: object) -> Json:
    declared = ", ".join(f"${name}: {_TYPES[name]}" for name in variables)
    arguments = ", ".join(f"{name}: ${name}" for name in variables)
    mutation = f"mutation({declared}) {{ {field}({arguments}) {{ asset {{ {_ASSET} }} {ERRORS} }} }}"
    asset: Json = client.write(mutation, field, "Storing the file" if "file" in variables else "", **variables)["asset"]
    return asset


def _find(client: Client, universe: str, ref: str, removed: bool = False) -> Json:
    found: Json | None = client.read(_BY_ID, "universe.asset", universe=universe, id=ref)
    if found:
        return found
    named = client.pages(_LIST.replace("FIELDS", "id name"), "universe.assets", universe=universe, removed=removed)
    return _find(client, universe, pick(named.nodes, ref, "removed asset" if removed else "asset", "name")["id"])


def _details(
    client: Client,
    universe: Json,
    name: str | None,
    role: Role | None,
    entity: str | None,
    source: str | None,
    visibility: Visibility | None,
) -> Json:
    uid = pick(all_sources(client, universe), source, "source", "title")["id"] if source else None
    given = {
        "name": name,
        "role": role and role.name,
        "entity": entity,
        "source": uid,
        "visibility": visibility and visibility.name,
    }
    return {field: value for field, value in given.items() if value is not None}


def _of(asset: Json) -> str:
    names = (asset[link][field] for link, field in (("entity", "name"), ("source", "title")) if asset[link])
    return ", ".join(dict.fromkeys(names))


def _report(verb: str, asset: Json, as_json: bool) -> None:
    if as_json:
        print_json(asset)
        return
    facts = [asset["role"].lower(), file_size(asset["size"]), asset["visibility"].lower()]
    say(f"{verb} {asset['name']}{f' for {_of(asset)}' if _of(asset) else ''} as {asset['id']} ({', '.join(facts)}).")
