"""`card`."""

from typing import Annotated

import typer

from api.cli.client import ERRORS, PAGE, Client, Json, connect
from api.cli.failures import CommandError
from api.cli.json_file import Overwrite, Target, must_be_free, write_json
from api.cli.lookup import find_universe
from api.cli.options import AsJson, InUniverse, Limit
from api.cli.output import counted, heading, paragraph, print_json, properties, say, table

app = typer.Typer(name="card", help="Character cards in the library. `import` adds them.")

CardRef = Annotated[str, typer.Argument(metavar="CARD", help="A card's name or id.")]

_CARD = "id name creator version tags"


@app.callback(invoke_without_command=True)
def _help_if_bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


@app.command("list")
def list_cards(limit: Limit = None, as_json: AsJson = False) -> None:
    """List the cards, by name."""
    query = (
        f"query($first: Int, $after: String) {{ cards(first: $first, after: $after) {{ {PAGE} nodes {{ {_CARD} }} }} }}"
    )
    with connect() as client:
        listing = client.pages(query, "cards", limit)
    if as_json:
        print_json(listing.nodes)
    elif not listing.nodes:
        say("The library has no cards. Import a PNG, JSON or CHARX card to add one.")
    else:
        columns = ("name", "version", "creator", "id")
        table([each.title() for each in columns], ([card[each] for each in columns] for card in listing.nodes))
        listing.say_what_is_left()


@app.command()
def show(card: CardRef, as_json: AsJson = False) -> None:
    """Show what a card says."""
    with connect() as client:
        found = _card(client, card)
    if as_json:
        print_json(found)
        return
    data = found["json"]["data"]
    book = data.get("character_book")
    entries = book.get("entries") if isinstance(book, dict) else None
    say(found["name"], style="bold")
    properties(
        [
            *((label.title(), found[label]) for label in ("id", "version", "creator")),
            ("Tags", ", ".join(found["tags"])),
            ("Book", counted(len(entries), "entry", "entries") if isinstance(entries, list | dict) else None),
        ]
    )
    for field in ("description", "personality", "scenario", "creator_notes"):
        if data[field].strip():
            heading(field.replace("_", " ").capitalize())
            for line in filter(str.strip, data[field].splitlines()):
                paragraph(line, 2)


@app.command()
def export(card: CardRef, file: Target, overwrite: Overwrite = False, as_json: AsJson = False) -> None:
    """Write a card as JSON that SillyTavern imports."""
    must_be_free(file, overwrite)
    with connect() as client:
        found = _card(client, card)
    if not write_json(file, found.pop("json")):
        return
    if as_json:
        print_json(found | {"file": str(file)})
    else:
        say(f"{file} holds the card of {found['name']}.")


@app.command()
def instantiate(
    card: CardRef,
    universe: InUniverse = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Another name than the card's.")] = None,
    public: Annotated[bool, typer.Option("--public", help="For everyone, and not only the character.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make a card's character in a universe, with what the card says of them and its book."""
    mutation = f"""mutation($universe: String!, $card: String!, $name: String, $visibility: Visibility) {{
        cardInstantiate(universe: $universe, card: $card, name: $name, visibility: $visibility) {{
            commit {{ number message }} {ERRORS} }} }}"""
    with connect() as client:
        target, visibility = find_universe(client, universe)["id"], "PUBLIC" if public else "SECRET"
        made = client.write(mutation, "cardInstantiate", universe=target, card=card, name=name, visibility=visibility)
    if as_json:
        print_json(made)
    elif commit := made["commit"]:
        say(f"Made commit {commit['number']}: {commit['message']}")
    else:
        say("Canon is already so. There is nothing to commit.")


@app.command()
def delete(card: CardRef, as_json: AsJson = False) -> None:
    """Take a card out of the library. Its instances stay as they are."""
    mutation = f"mutation($card: String!) {{ cardDelete(card: $card) {{ card {{ {_CARD} }} {ERRORS} }} }}"
    with connect() as client:
        deleted = client.write(mutation, "cardDelete", card=card)["card"]
    if as_json:
        print_json(deleted)
    else:
        say(f"Deleted the card of {deleted['name']}.")


def _card(client: Client, ref: str) -> Json:
    found: Json | None = client.read(f"query($ref: String!) {{ card(ref: $ref) {{ {_CARD} json }} }}", "card", ref=ref)
    if found is None or found["json"] is None:
        raise CommandError(f"No card is called “{ref}”. See `canonry card list`.")
    return found
