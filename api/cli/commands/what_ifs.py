"""`what-if`."""

import json
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from api.cli.advice import GROUNDS, Why, WordedBy, show_grounds
from api.cli.client import ERRORS, Client, Json, connect
from api.cli.failures import CommandError
from api.cli.lookup import as_argument, find_universe, pick
from api.cli.options import AsJson, InUniverse
from api.cli.output import heading, local_time, paragraph, print_json, say, table

app = typer.Typer()
group = typer.Typer(name="what-if", help="Try a change in a fork, and see what would follow.")
app.add_typer(group)

_BRIEF = "id title status asOf createdAt keptAs review { id }"
_WHOLE = f"{_BRIEF} changes notes model consequences {{ term kind text {GROUNDS} }}"
_LIST = f"query($universe: String!) {{ universe(ref: $universe) {{ whatIfs {{ {_BRIEF} }} }} }}"
_ONE = f"query($universe: String!, $id: ID!) {{ universe(ref: $universe) {{ whatIf(id: $id) {{ {_WHOLE} }} }} }}"
_ASK = f"""mutation($universe: String!, $sentence: String, $changes: [ChangeInput!], $title: String, $asOf: Int,
    $connection: String) {{ whatIfAsk(universe: $universe, sentence: $sentence, changes: $changes, title: $title,
    asOf: $asOf, connection: $connection) {{ whatIf {{ {_WHOLE} }} {ERRORS} }} }}"""
_ADOPT = f"""mutation($universe: String!, $id: ID!) {{
    whatIfAdopt(universe: $universe, whatIf: $id) {{ whatIf {{ {_BRIEF} }} {ERRORS} }} }}"""
_KEEP = f"""mutation($universe: String!, $id: ID!, $name: String!) {{
    whatIfKeep(universe: $universe, whatIf: $id, name: $name) {{ universe {{ id name head }} {ERRORS} }} }}"""
_DISMISS = f"""mutation($universe: String!, $id: ID!) {{
    whatIfDismiss(universe: $universe, whatIf: $id) {{ dismissedId {ERRORS} }} }}"""
_TERMS = {"IMMEDIATE": "At once", "SHORT": "In the short term", "LONG": "In the long term"}
_HINT = 'To ask: canonry what-if ask "NAME dies"'

Which = Annotated[
    str | None, typer.Argument(metavar="[WHAT_IF]", help="Its id or title. By default, the newest that is undecided.")
]


@group.callback(invoke_without_command=True)
def _help_if_bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


def _meant(client: Client, universe: Json, ref: str | None) -> Json:
    every: list[Json] = client.read(_LIST, "universe.whatIfs", universe=universe["id"])
    if ref is not None:
        return pick(every, ref, "what-if", "title")
    found = next((each for each in every if each["status"] == "OPEN"), None)
    if found is None:
        raise CommandError(f"No what-if is undecided. {_HINT}")
    return found


def _standing(found: Json) -> str:
    if found["status"] == "KEPT":
        return f"kept as {found['keptAs']}"
    return f"adopted as {found['review']['id']}" if found["review"] else str(found["status"].lower())


def _show(found: Json, why: bool, as_json: bool) -> None:
    if as_json:
        print_json(found)
        return
    say(found["title"], style="bold")
    say(f"{found['id']}, from commit {found['asOf']}, {_standing(found)}", style="dim")
    heading("Supposing")
    for each in found["changes"]:
        paragraph(each, 2)
    for term, consequences in groupby(found["consequences"], key=lambda each: each["term"]):
        heading(_TERMS[term])
        for each in consequences:
            paragraph(each["text"], 2, lead="- ")
            show_grounds(each["grounds"] if why else [], 6)
    say()
    if not found["consequences"]:
        say("Nothing else in canon turns on it.")
    for note in found["notes"]:
        paragraph(note, style="dim")
    if found["status"] == "OPEN":
        say("Canon is untouched. Next: canonry what-if dismiss, adopt, or keep --name NAME", style="dim")


def _changes_in(path: Path) -> object:
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{path} is not JSON: {error}") from None


@group.command()
def ask(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[SENTENCE]", help='Such as "Ann betrays Bo; ten days pass".')
    ] = None,
    changes: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, metavar="FILE", help="A JSON list of ChangeInput, instead."),
    ] = None,
    title: Annotated[str | None, typer.Option("--title", metavar="TITLE", help="By default, what is supposed.")] = None,
    as_of: Annotated[int | None, typer.Option("--as-of", metavar="COMMIT", help="Fork from this commit.")] = None,
    connection: WordedBy = None,
    why: Why = False,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Suppose something, and show what follows.

    X dies; X is destroyed; X allies with, makes peace with, betrays or declares war on Y; X takes, leads, joins,
    leaves or moves to Y; ten days pass.
    """
    if bool(words) == bool(changes):
        raise CommandError('Give either a sentence, such as "Ann dies", or --changes FILE.')
    given = {"changes": _changes_in(changes)} if changes else {"sentence": " ".join(words or ())}
    with connect() as client:
        given |= {"universe": find_universe(client, universe)["id"], "title": title, "asOf": as_of}
        found = client.write(_ASK, "whatIfAsk", "Checking it", connection=connection, **given)["whatIf"]
    _show(found, why, as_json)


@group.command("list")
def list_what_ifs(universe: InUniverse = None, as_json: AsJson = False) -> None:
    """List the what-ifs, newest first."""
    with connect() as client:
        every = client.read(_LIST, "universe.whatIfs", universe=find_universe(client, universe)["id"])
    if as_json:
        print_json(every)
    elif every:
        rows = (
            (each["id"], each["title"], each["asOf"], local_time(each["createdAt"]), _standing(each)) for each in every
        )
        table(("Id", "What if", "Commit", "Asked", "Status"), rows)
    else:
        say(f"There are no what-ifs. {_HINT}")


@group.command()
def show(ref: Which = None, why: Why = False, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Show again what followed."""
    with connect() as client:
        world = find_universe(client, universe)
        found = client.read(_ONE, "universe.whatIf", universe=world["id"], id=_meant(client, world, ref)["id"])
    if found is None:
        raise CommandError("That what-if has just been dismissed.")
    _show(found, why, as_json)


@group.command()
def adopt(ref: Which = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Open a review of its changes. Nothing is committed."""
    with connect() as client:
        world = find_universe(client, universe)
        found = client.write(_ADOPT, "whatIfAdopt", universe=world["id"], id=_meant(client, world, ref)["id"])["whatIf"]
    if as_json:
        print_json(found)
    elif found["review"]:
        say(f"“{found['title']}” is a review. To read it:")
        say(f"canonry review show {found['review']['id']} -u {as_argument(world)}", 2)
    else:
        say(f"“{found['title']}” was adopted, and its review has since been pruned.")


@group.command()
def keep(
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="The new universe's.")],
    ref: Which = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Make its fork a universe of its own."""
    with connect() as client:
        world = find_universe(client, universe)
        found = _meant(client, world, ref)
        kept = client.write(_KEEP, "whatIfKeep", "Forking", universe=world["id"], id=found["id"], name=name)["universe"]
    if as_json:
        print_json(kept)
    else:
        say(f"“{found['title']}” is now the universe {kept['name']}. Commands need --universe to tell the two apart.")


@group.command()
def dismiss(ref: Which = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Forget a what-if."""
    with connect() as client:
        world = find_universe(client, universe)
        found = _meant(client, world, ref)
        gone = client.write(_DISMISS, "whatIfDismiss", universe=world["id"], id=found["id"])
    if as_json:
        print_json(gone)
    else:
        say(f"Dismissed “{found['title']}”.")
