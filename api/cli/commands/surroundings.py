"""`around`, `path` and `compare`."""

from enum import StrEnum
from typing import Annotated, Literal

import typer

from api.cli.claim_lines import as_enums
from api.cli.client import Client, Json, connect
from api.cli.lookup import find_entity, in_canon, open_view
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo
from api.cli.output import counted, print_json, say
from api.cli.surroundings_pages import (
    COMPARISON,
    EVERY_TIE,
    NEIGHBOURHOOD,
    PATH,
    show_comparison,
    show_neighbourhood,
    show_steps,
)

app = typer.Typer()

_AROUND = in_canon(
    f"""neighbourhood(entity: $entity, depth: $depth, along: $along, first: $first) {{
        {NEIGHBOURHOOD} ... @include(if: $whole) {{ {EVERY_TIE} }} }}""",
    "$entity: Mention!, $depth: Int!, $along: TieFilter, $first: Int!, $whole: Boolean!",
)
_PATH = in_canon(
    f"path(from: $start, to: $end, along: $along, within: $within) {{ {PATH} }}",
    "$start: Mention!, $end: Mention!, $along: TieFilter, $within: Int!",
)
_COMPARE = in_canon(f"comparison(entities: $entities) {{ {COMPARISON} }}", "$entities: [Mention!]!, $first: Int")


class EntityKind(StrEnum):
    CHARACTER = "character"
    LOCATION = "location"
    FACTION = "faction"
    ITEM = "item"
    CONCEPT = "concept"


Types = Annotated[
    list[str] | None,
    typer.Option("--type", metavar="TYPE", help="Only ties of this type, such as ALLY_OF. May be repeated."),
]
Kinds = Annotated[
    list[EntityKind] | None,
    typer.Option("--kind", case_sensitive=False, help="Only by way of this kind of entity. May be repeated."),
]
Direction = Annotated[
    Literal["out", "in"] | None,
    typer.Option(case_sensitive=False, help="Only from a tie's subject to its object, or only the other way."),
]
Avoid = Annotated[
    list[str] | None, typer.Option("--avoid", metavar="ENTITY", help="Never by way of this one. May be repeated.")
]


def _along(client: Client, view: Json, types: Types, kinds: Kinds, direction: Direction, avoid: Avoid) -> Json:
    return {
        "types": types or None,
        "kinds": as_enums(kinds),
        "direction": direction and direction.upper(),
        "avoid": [find_entity(client, view, each)["id"] for each in avoid or ()],
    }


@app.command()
def around(
    entity: Annotated[str, typer.Argument(metavar="ENTITY", help="Its name, an alias or its id.")],
    depth: Annotated[int, typer.Option("--depth", "-d", min=1, max=10, metavar="N", help="How many steps.")] = 1,
    types: Types = None,
    no_places: Annotated[bool, typer.Option("--no-places", help="Leave out what is inside what.")] = False,
    kinds: Kinds = None,
    direction: Direction = None,
    avoid: Avoid = None,
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, max=500, metavar="N", help="The most entities.")] = 100,
    as_json: AsJson = False,
) -> None:
    """Show what an entity is tied to, as a tree."""
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        along = _along(client, view, types, kinds, direction, avoid) | {"placements": not (types or no_places)}
        wanted = {"entity": find_entity(client, view, entity)["id"], "depth": depth, "along": along, "first": limit}
        found = client.read(_AROUND, "universe.canon.neighbourhood", whole=as_json, **wanted, **view)
    if as_json:
        print_json(found)
    else:
        show_neighbourhood(found)


@app.command()
def path(
    start: Annotated[str, typer.Argument(metavar="FROM", help="An entity's name, alias or id.")],
    end: Annotated[str, typer.Argument(metavar="TO", help="Another's.")],
    within: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="The most steps.")] = 20,
    types: Types = None,
    places: Annotated[bool, typer.Option("--places", help="Also by way of what is inside what.")] = False,
    kinds: Kinds = None,
    direction: Direction = None,
    avoid: Avoid = None,
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    as_json: AsJson = False,
) -> None:
    """Find the shortest connection between two entities."""
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        first, last = (find_entity(client, view, each) for each in (start, end))
        along = _along(client, view, types, kinds, direction, avoid) | {"placements": places}
        wanted = {"start": first["id"], "end": last["id"], "along": along, "within": within}
        found = client.read(_PATH, "universe.canon.path", **wanted, **view)
    if as_json:
        print_json(found)
    elif found["steps"]:
        show_steps(found["steps"])
    else:
        ends = f"{first['name']} to {last['name']}"
        outcomes = {
            "FOUND": f"Both are {first['name']}.",
            "NONE": f"Nothing connects {ends}." + " --places also goes by what is inside what." * (not places),
            "TOO_FAR": f"Nothing connects {ends} within {counted(within, 'step')}. Raise --within to look further.",
            "GAVE_UP": f"There are too many ties to follow from {ends}. Narrow them with --type, --kind or --avoid.",
        }
        say(outcomes[found["outcome"]])


@app.command()
def compare(
    entities: Annotated[list[str], typer.Argument(metavar="ENTITY...", help="From 2 to 12 names, aliases or ids.")],
    differences: Annotated[bool, typer.Option("--differences", help="Show only the rows where they differ.")] = False,
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, max=500, metavar="N", help="The most ties, and claims, in common.")
    ] = 20,
    as_json: AsJson = False,
) -> None:
    """Set entities side by side, with what they have in common."""
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        ids = [find_entity(client, view, each)["id"] for each in entities]
        found = client.read(_COMPARE, "universe.canon.comparison", entities=ids, first=limit, **view)
    if as_json:
        print_json(found)
    else:
        show_comparison(found, differences)
