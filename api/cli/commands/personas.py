"""`persona`."""

from typing import Annotated

import typer

from api.cli.client import ERRORS, PAGE, Json, connect
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse, Limit
from api.cli.output import paragraph, print_json, properties, say, table

app = typer.Typer()
group = typer.Typer(name="persona", help="Who you play as: one identity, and one character in each universe.")
app.add_typer(group)

PersonaRef = Annotated[str, typer.Argument(metavar="PERSONA", help="A persona's name or id.")]
Profile = Annotated[
    str | None, typer.Option("--description", metavar="TEXT", help="A profile for prompts. It is never canon.")
]

_PERSONA = "id name description isDefault"
_PART = f"persona {{ {_PERSONA} }} character {{ id name }} isDefault"


@group.callback(invoke_without_command=True)
def _help_if_bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


@group.command("list")
def list_personas(limit: Limit = None, as_json: AsJson = False) -> None:
    """List the library's personas, by name."""
    query = f"""query($first: Int, $after: String) {{
        personas(first: $first, after: $after) {{ {PAGE} nodes {{ {_PERSONA} }} }} }}"""
    with connect() as client:
        listing = client.pages(query, "personas", limit)
    if as_json:
        print_json(listing.nodes)
    elif not listing.nodes:
        say("The library has no personas. Make one with `canonry persona create NAME`.")
    else:
        table(["Name", "Default", "Id"], ([each["name"], _mark(each), each["id"]] for each in listing.nodes))
        listing.say_what_is_left()


@group.command()
def show(persona: PersonaRef, as_json: AsJson = False) -> None:
    """Show a persona's profile."""
    with connect() as client:
        found = client.read(f"query($ref: String!) {{ persona(ref: $ref) {{ {_PERSONA} }} }}", "persona", ref=persona)
    if found is None:
        raise CommandError(f"No persona is called “{persona}”. See `canonry persona list`.")
    if as_json:
        print_json(found)
        return
    say(found["name"], style="bold")
    properties([("Id", found["id"]), ("Default", _mark(found))])
    for line in filter(str.strip, (found["description"] or "").splitlines()):
        paragraph(line, 2)


@group.command()
def create(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its characters get this name too.")],
    description: Profile = None,
    as_json: AsJson = False,
) -> None:
    """Add a persona to the library."""
    mutation = f"""mutation($input: PersonaCreateInput!) {{
        personaCreate(input: $input) {{ persona {{ {_PERSONA} }} {ERRORS} }} }}"""
    with connect() as client:
        made = client.write(mutation, "personaCreate", input={"name": name, "description": description})["persona"]
    _report(made, f"Made the persona {made['name']}.", as_json)


@group.command()
def edit(
    persona: PersonaRef,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Its characters keep theirs.")] = None,
    description: Profile = None,
    as_json: AsJson = False,
) -> None:
    """Rename a persona, or change its profile."""
    given = {field: value for field, value in (("name", name), ("description", description)) if value is not None}
    if not given:
        raise CommandError("Give --name or --description.")
    mutation = f"""mutation($persona: String!, $input: PersonaEditInput!) {{
        personaEdit(persona: $persona, input: $input) {{ persona {{ {_PERSONA} }} {ERRORS} }} }}"""
    with connect() as client:
        saved = client.write(mutation, "personaEdit", persona=persona, input=given)["persona"]
    _report(saved, f"Saved the persona {saved['name']}.", as_json)


@group.command()
def delete(persona: PersonaRef, as_json: AsJson = False) -> None:
    """Take a persona out of the library. Its characters stay."""
    mutation = f"mutation($ref: String!) {{ personaDelete(persona: $ref) {{ persona {{ {_PERSONA} }} {ERRORS} }} }}"
    with connect() as client:
        deleted = client.write(mutation, "personaDelete", ref=persona)["persona"]
    _report(deleted, f"Deleted the persona {deleted['name']}.", as_json)


@group.command()
def cast(
    persona: PersonaRef,
    character: Annotated[
        str | None, typer.Option("--as", metavar="CHARACTER", help="The character who is to be the part.")
    ] = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Give a persona its character in a universe."""
    mutation = f"""mutation($universe: String!, $persona: String!, $character: Mention) {{
        personaCast(universe: $universe, persona: $persona, character: $character) {{
            part {{ {_PART} }} {ERRORS} }} }}"""
    with connect() as client:
        target = find_universe(client, universe)
        part = client.write(mutation, "personaCast", universe=target["id"], persona=persona, character=character)[
            "part"
        ]
    _report(part, f"In {target['name']}, {part['persona']['name']} is the character {_character(part)}.", as_json)


@group.command()
def parts(universe: InUniverse = None, as_json: AsJson = False) -> None:
    """List which character each persona is in a universe."""
    query = f"query($universe: String!) {{ universe(ref: $universe) {{ personaParts {{ {_PART} }} }} }}"
    with connect() as client:
        found = client.read(query, "universe.personaParts", universe=find_universe(client, universe)["id"])
    if as_json:
        print_json(found)
    elif not found:
        say("No persona has a part here. Give one with `canonry persona cast PERSONA`.")
    else:
        rows = ([part["persona"]["name"], _character(part), _mark(part)] for part in found)
        table(["Persona", "Character", "Default"], rows)


@group.command()
def default(
    persona: Annotated[str | None, typer.Argument(metavar="[PERSONA]", help="Without it, show the default.")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Have none.")] = False,
    library: Annotated[bool, typer.Option("--library", help="For every universe that has none of its own.")] = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Show or set the persona for stories that name none."""
    is_change = clear or persona is not None
    if (clear and persona is not None) or (library and not is_change):
        raise CommandError("Give either a persona or --clear. `canonry persona list` shows the library's default.")
    if library and universe is not None:
        raise CommandError("Give --library or --universe, not both.")
    query = f"query($universe: String!) {{ universe(ref: $universe) {{ defaultPersona {{ {_PERSONA} }} }} }}"
    mutation = f"""mutation($persona: String, $universe: String) {{
        personaSetDefault(persona: $persona, universe: $universe) {{ persona {{ {_PERSONA} }} {ERRORS} }} }}"""
    with connect() as client:
        target: Json = {"id": None, "name": "the library"} if library else find_universe(client, universe)
        if is_change:
            found = client.write(mutation, "personaSetDefault", persona=persona, universe=target["id"])["persona"]
        else:
            found = client.read(query, "universe.defaultPersona", universe=target["id"])
    said = f"The default persona in {target['name']} is {found['name']}." if found else "There is no default persona."
    _report(found, said, as_json)


def _mark(found: Json) -> str | None:
    return "yes" if found["isDefault"] else None


def _character(part: Json) -> str:
    return "{name} ({id})".format_map(part["character"]) if part["character"] else "(gone; made again when needed)"


def _report(found: Json | None, sentence: str, as_json: bool) -> None:
    if as_json:
        print_json(found)
    else:
        say(sentence)
