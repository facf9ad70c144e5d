"""The commands of `state` that write a declared value."""

import math
from typing import Annotated

import typer

from api.cli.client import Json
from api.cli.dashes import TAKES_NEGATIVES, words_of
from api.cli.failures import CommandError
from api.cli.options import AsJson, InUniverse
from api.cli.writing import write
from graph.errors import quoted

app = typer.Typer()

Key = Annotated[str, typer.Argument(metavar="KEY", help="A declared meter, clock or track.")]
Items = Annotated[list[str], typer.Argument(metavar="ITEM...")]
Whose = Annotated[
    str | None, typer.Option("--entity", "-e", metavar="ENTITY", help="Whose value it is, unless it is the world's.")
]
Why = Annotated[str, typer.Option(metavar="TEXT", help="Kept in the receipt and the history.", show_default=False)]
When = Annotated[str | None, typer.Option("--at", metavar="TIME", help="When in the story; by default, now.")]
_NO_REASON = "No reason given."


@app.command("set", context_settings=TAKES_NEGATIVES)
def set_value(
    context: typer.Context,
    key: Key,
    value: Annotated[list[str], typer.Argument(metavar="VALUE")],
    entity: Whose = None,
    why: Why = _NO_REASON,
    at: When = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Set a value. A number is kept within its bounds."""
    change = _change(words_of(context, [key]), entity, why, at, to=words_of(context, value))
    write(universe, _message("Set", key, entity), change, as_json)


@app.command(context_settings=TAKES_NEGATIVES)
def adjust(
    context: typer.Context,
    key: Key,
    amount: Annotated[str, typer.Argument(metavar="AMOUNT", help="Such as 5, +5 or -2.5.")],
    entity: Whose = None,
    why: Why = _NO_REASON,
    at: When = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Raise or lower a meter or a clock, within its bounds."""
    change = _change(words_of(context, [key]), entity, why, at, by=_number(words_of(context, [amount])))
    write(universe, _message("Adjust", key, entity), change, as_json)


@app.command()
def add(
    key: Key,
    items: Items,
    entity: Whose = None,
    why: Why = _NO_REASON,
    at: When = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Add items to a track that is a list."""
    write(universe, _message("Add to", key, entity), _change(key, entity, why, at, add=items), as_json)


@app.command()
def remove(
    key: Key,
    items: Items,
    entity: Whose = None,
    why: Why = _NO_REASON,
    at: When = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Take items out of a track that is a list."""
    write(universe, _message("Remove from", key, entity), _change(key, entity, why, at, remove=items), as_json)


def _number(text: str) -> float:
    try:
        number = float(text.replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise CommandError(f"{quoted(text)} is not an amount, such as 5 or -2.5.")
    return number


def _message(verb: str, key: str, entity: str | None) -> str:
    return f"{verb} {key}" if entity is None else f"{verb} {entity}'s {key}"


def _change(key: str, entity: str | None, why: str, at: str | None, **how: object) -> Json:
    return {"changeValue": {"key": key, "entity": entity, "why": why, "details": {"validFrom": at}, **how}}
