"""`presence`."""

from typing import Annotated

import typer

from api.cli.client import PAGE, connect
from api.cli.effects import audience
from api.cli.failures import CommandError
from api.cli.lookup import find_entity, in_canon, open_view
from api.cli.options import AsJson, AsOf, At, InUniverse, KnownTo
from api.cli.output import print_json, say
from api.cli.plans import Knowers, Secret, details_of
from api.cli.presence_blocks import PRESENCE, block_table, presence_now, read_block
from api.cli.writing import write

app = typer.Typer(name="presence", help="Plan when characters can be found, week by week.")

_CHARACTER = f"id name ... on Character {{ {PRESENCE} }}"
_ONE = in_canon(f"entity(ref: $entity) {{ {_CHARACTER} }}", "$entity: Mention!")
_ALL = in_canon(
    f"entities(kind: CHARACTER, first: $first, after: $after) {{ {PAGE} nodes {{ {_CHARACTER} }} }}",
    "$first: Int, $after: String",
)


@app.command()
def show(
    character: Annotated[str | None, typer.Argument(metavar="CHARACTER", help="By default all who have one.")] = None,
    universe: InUniverse = None,
    as_of: AsOf = None,
    at: At = None,
    known_to: KnownTo = None,
    as_json: AsJson = False,
) -> None:
    """Show presence schedules, and what each says of the present."""
    with connect() as client:
        view = open_view(client, universe, as_of, known_to, at)
        if character is None:
            found = client.pages(_ALL, "universe.canon.entities", **view).nodes
        else:
            uid = find_entity(client, view, character)["id"]
            found = [client.read(_ONE, "universe.canon.entity", entity=uid, **view)]
            if "presence" not in found[0]:
                raise CommandError(f"{found[0]['name']} is not a character, and so has no presence schedule.")
    scheduled = [each for each in found if each["presence"]]
    if as_json:
        print_json(scheduled if character is None else found[0])
        return
    for each in scheduled:
        secrecy = f"  [{said}]" if (said := audience(each["presence"])) else ""
        say(f"{each['name']} ({presence_now(each['presence'])}){secrecy}", style="bold")
        block_table(each["presence"])
    if not scheduled:
        say("Nobody has a presence schedule." if character is None else f"{found[0]['name']} has no presence schedule.")


@app.command("set")
def set_presence(
    character: Annotated[str, typer.Argument(metavar="CHARACTER", help="A name, an alias or an id.")],
    blocks: Annotated[
        list[str] | None, typer.Argument(metavar="BLOCK...", help="Each is '[DAYS] START-END STATUS [ACTIVITY]'.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Remove the schedule.")] = False,
    secret: Secret = False,
    knowers: Knowers = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Replace a character's weekly schedule.

    A block is such as 'Monday,Friday 09:00-17:00 online At the desk', or '23:00-07:00 offline' for every day.
    The statuses are online, idle, do-not-disturb and offline.
    """
    if clear == bool(blocks):
        raise CommandError("Give either blocks or --clear (see: canonry presence set --help).")
    week = {"character": character, "blocks": list(map(read_block, blocks or ()))}
    message = f"{'Clear' if clear else 'Set'} the presence schedule of {character}"
    write(universe, message, {"setPresence": week | {"details": details_of(secret, knowers)}}, as_json)
