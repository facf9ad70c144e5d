"""`entity`."""

from typing import Annotated, Literal

import typer

from api.cli.client import PAGE, connect
from api.cli.entity_page import read_entity, show_entity
from api.cli.failures import CommandError
from api.cli.lookup import find_entity, in_canon, open_view
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo, Limit
from api.cli.output import print_json, say, table
from api.typed_fields import FIELDS

app = typer.Typer(name="entity", help="List entities, and read about one.")

_LIST = in_canon(
    f"""entities(kind: $kind, prefix: $prefix, where: $where, first: $first, after: $after) {{
        {PAGE} nodes {{ id kind name aliases visibility parent {{ id name }} }} }}""",
    "$kind: EntityKind, $prefix: String, $where: EntityFilter, $first: Int, $after: String",
)

Kind = Literal["character", "location", "faction", "item", "concept"]

_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


def _field(given: str) -> tuple[str, object]:
    name, _, value = given.partition("=")
    if name not in FIELDS.split() or not value:
        raise CommandError(f"--field takes NAME=VALUE, where NAME is one of {', '.join(FIELDS.split())}.")
    if name.startswith("is"):
        if value.lower() not in _TRUTHS:
            raise CommandError(f"{name} is yes or no.")
        return name, _TRUTHS[value.lower()]
    return name, value if name.endswith("Type") else value.upper()


@app.command("list")
def list_entities(
    universe: InUniverse = None,
    kind: Annotated[Kind | None, typer.Option(case_sensitive=False, help="Only this kind.")] = None,
    prefix: Annotated[str | None, typer.Option(metavar="TEXT", help="With a name or an alias beginning so.")] = None,
    fields: Annotated[
        list[str] | None,
        typer.Option("--field", metavar="NAME=VALUE", help="With this typed field, as role=PC. May be repeated."),
    ] = None,
    state: Annotated[str | None, typer.Option(metavar="KEY[=VALUE]", help="With this current state.")] = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List entities by name."""
    key, _, value = (state or "").partition("=")
    where = {"fields": dict(map(_field, fields or ())), "stateKey": key, "stateValue": value}
    wanted = {"kind": kind and kind.upper(), "prefix": prefix, "where": where}
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        found = client.pages(_LIST, "universe.canon.entities", limit, **wanted, **view)
    if as_json:
        print_json(found.nodes)
    elif not found.nodes:
        say("No entity matches." if kind or prefix or fields or state else "There are no entities.")
    else:
        rows = [
            (
                each["id"],
                each["kind"].lower(),
                each["name"] + " [secret]" * (each["visibility"] == "SECRET"),
                each["parent"] and each["parent"]["name"],
            )
            for each in found.nodes
        ]
        table(("Id", "Kind", "Name", "In"), rows)
        found.say_what_is_left()


@app.command()
def show(
    entity: Annotated[str, typer.Argument(metavar="ENTITY", help="Its name, an alias or its id.")],
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    past: Annotated[bool, typer.Option("--past", help="Also what is no longer true, or never was.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show an entity and its claims, with their ids, dates and evidence."""
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        found = read_entity(client, view, find_entity(client, view, entity)["id"], past)
    if as_json:
        print_json(found)
    else:
        show_entity(found)
