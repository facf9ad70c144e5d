"""`universe`."""

from typing import Annotated

import typer

from api.cli.client import ERRORS, PAGE, Client, Json, connect
from api.cli.failures import CommandError
from api.cli.lookup import all_sources, find_universe, pick, universe_called
from api.cli.options import AsJson, AsOf, InUniverse, Limit
from api.cli.output import ask, counted, heading, local_time, paragraph, plain, print_json, properties, say, table

app = typer.Typer(name="universe", help="List, make, fork, edit and delete universes.")

_FIELDS = "id name description genre tone techLevel createdAt deletedAt head multiverse { id name }"
_PAYLOAD = f"universe {{ {_FIELDS} }} {ERRORS}"
_LIST = f"""query($deleted: Boolean!, $first: Int, $after: String) {{
    universes(deleted: $deleted, first: $first, after: $after) {{ {PAGE} nodes {{ {_FIELDS} }} }} }}"""
_SHOW = f"""query($universe: String!) {{ universe(ref: $universe) {{
    {_FIELDS} counts {{ entities entitiesByKind {{ kind count }} claims sources openReviews }} }} }}"""
_CREATE = f"mutation($input: UniverseCreateInput!) {{ universeCreate(input: $input) {{ {_PAYLOAD} }} }}"
_EDIT = f"""mutation($universe: String!, $input: UniverseEditInput!) {{
    universeEdit(universe: $universe, input: $input) {{ {_PAYLOAD} }} }}"""
_DELETE = f"mutation($universe: String!) {{ universeDelete(universe: $universe) {{ {_PAYLOAD} }} }}"
_UNDELETE = f"""mutation($universe: String!, $name: String) {{
    universeUndelete(universe: $universe, name: $name) {{ {_PAYLOAD} }} }}"""
_FORK = f"""mutation($universe: String!, $name: String!, $asOf: Int) {{
    universeFork(universe: $universe, name: $name, asOf: $asOf) {{ {_PAYLOAD} }} }}"""
_ERASE = f"""mutation($universe: String!, $name: String!) {{
    universeErase(universe: $universe, confirmName: $name) {{ id name {ERRORS} }} }}"""

Named = Annotated[str, typer.Argument(metavar="UNIVERSE", help="Its name or id.")]
MaybeNamed = Annotated[str | None, typer.Argument(metavar="UNIVERSE", help="The same as --universe.")]
NewName = Annotated[str | None, typer.Option("--name", metavar="NAME", help="A new name.")]
Description = Annotated[str | None, typer.Option(metavar="TEXT", help="Everyone in the universe can read it.")]
Genre = Annotated[str | None, typer.Option(metavar="TEXT", help="Fantasy, sci-fi, horror, or any other.")]
Tone = Annotated[str | None, typer.Option(metavar="TEXT", help="Serious, humorous, dark, or any other.")]
TechLevel = Annotated[str | None, typer.Option(metavar="TEXT", help="Medieval, industrial, or any other.")]
Multiverse = Annotated[str | None, typer.Option(metavar="NAME", help="The multiverse that it belongs to.")]


def make_universe(client: Client, values: Json) -> Json:
    made: Json = client.write(_CREATE, "universeCreate", input=values)["universe"]
    return made


@app.command("list")
def list_universes(
    deleted: Annotated[bool, typer.Option("--deleted", help="The deleted ones instead.")] = False,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List universes by name."""
    with connect() as client:
        found = client.pages(_LIST, "universes", limit, deleted=deleted)
    if as_json:
        print_json(found.nodes)
    elif not found.nodes:
        say("No universe is deleted." if deleted else "There is no universe yet. For a sample: canonry demo")
    else:
        rows = [(each["id"], each["name"], each["head"], each["genre"]) for each in found.nodes]
        table(("Id", "Name", "Commits", "Genre"), rows)
        found.say_what_is_left()


@app.command()
def show(named: MaybeNamed = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Show a universe, with its counts and its sources."""
    with connect() as client:
        found = client.read(_SHOW, "universe", universe=find_universe(client, named or universe)["id"])
        found["sources"] = all_sources(client, found)
    if as_json:
        print_json(found)
        return
    counts = found["counts"]
    kinds = ", ".join(
        counted(each["count"], each["kind"].lower()) for each in counts["entitiesByKind"] if each["count"]
    )
    say(found["name"], style="bold")
    if found["description"]:
        paragraph(found["description"])
    say()
    properties(
        [
            ("Id", found["id"]),
            ("Genre", found["genre"]),
            ("Tone", found["tone"]),
            ("Tech level", found["techLevel"]),
            ("Multiverse", found["multiverse"] and found["multiverse"]["name"]),
            ("Made", local_time(found["createdAt"])),
            ("Commits", f"{found['head']:,}"),
            ("Entities", f"{counts['entities']:,}: {kinds}" if kinds else "0"),
            ("Claims", f"{counts['claims']:,}"),
            ("Open reviews", counts["openReviews"]),
        ]
    )
    if found["sources"]:
        heading("Sources")
        rows = [
            (each["id"], each["visibility"].lower(), counted(each["passageCount"], "passage"), each["title"])
            for each in found["sources"]
        ]
        table((), rows, indent=2)


@app.command()
def create(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    description: Description = None,
    genre: Genre = None,
    tone: Tone = None,
    tech_level: TechLevel = None,
    multiverse: Multiverse = None,
    as_json: AsJson = False,
) -> None:
    """Make an empty universe."""
    values = _given(description=description, genre=genre, tone=tone, techLevel=tech_level, multiverse=multiverse)
    with connect() as client:
        made = make_universe(client, values | {"name": name})
    _report(made, f"Made the universe {made['name']} ({made['id']}).", as_json)


@app.command()
def fork(
    universe: Named,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new universe's.")],
    as_of: AsOf = None,
    as_json: AsJson = False,
) -> None:
    """Make an independent universe with the same history.

    It has the same evidence too, but no tokens and no open reviews.
    """
    with connect() as client:
        original = find_universe(client, universe)
        made = client.write(_FORK, "universeFork", universe=original["id"], name=name, asOf=as_of)["universe"]
    _report(made, f"Forked {original['name']} at commit {made['head']} as {made['name']} ({made['id']}).", as_json)


@app.command()
def edit(
    named: MaybeNamed = None,
    universe: InUniverse = None,
    name: NewName = None,
    description: Description = None,
    genre: Genre = None,
    tone: Tone = None,
    tech_level: TechLevel = None,
    multiverse: Multiverse = None,
    as_json: AsJson = False,
) -> None:
    """Rename or describe a universe. An empty value clears."""
    values = _given(description=description, genre=genre, tone=tone, techLevel=tech_level, multiverse=multiverse)
    values |= {} if name is None else {"name": name}
    if not values:
        raise CommandError("Say what to change (see: canonry universe edit --help).")
    with connect() as client:
        target = find_universe(client, named or universe)
        edited = client.write(_EDIT, "universeEdit", universe=target["id"], input=values)["universe"]
    _report(edited, f"Edited {edited['name']}.", as_json)


@app.command()
def delete(universe: Named, as_json: AsJson = False) -> None:
    """Hide a universe and free its name. Nothing is erased."""
    with connect() as client:
        gone = client.write(_DELETE, "universeDelete", universe=universe)["universe"]
    _report(gone, f"Deleted {gone['name']}. To bring it back: canonry universe undelete {gone['id']}", as_json)


@app.command()
def undelete(universe: Named, name: NewName = None, as_json: AsJson = False) -> None:
    """Bring a deleted universe back."""
    with connect() as client:
        back = client.write(_UNDELETE, "universeUndelete", universe=universe, name=name)["universe"]
    _report(back, f"Brought back {back['name']}.", as_json)


@app.command()
def erase(
    universe: Named,
    confirm: Annotated[str | None, typer.Option(metavar="NAME", help="Its name, so as not to be asked.")] = None,
    as_json: AsJson = False,
) -> None:
    """Delete a universe and all that is in it, for good.

    It may be a deleted one. You are asked to type its name.
    """
    with connect() as client:
        target = universe_called(client, universe) or pick(
            client.pages(_LIST, "universes", deleted=True).nodes, universe, "universe", "name"
        )
        what = f"{'the deleted ' * bool(target.get('deletedAt'))}{target['name']} ({target['id']})"
        question = f"This erases {what}, with its {counted(target['head'], 'commit')}, for good. Type its name:"
        typed = ask(plain(question)) if confirm is None else confirm
        if not typed:
            raise CommandError("Nothing was erased. Type the universe's name, or give it with --confirm.")
        gone = client.write(_ERASE, "universeErase", universe=target["id"], name=typed)
    _report(gone, f"Erased {gone['name']}. Archives that were made before now still hold it.", as_json)


def _given(**values: str | None) -> Json:
    return {name: value or None for name, value in values.items() if value is not None}


def _report(universe: Json, line: str, as_json: bool) -> None:
    if as_json:
        print_json(universe)
    else:
        say(line)
