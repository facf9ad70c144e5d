"""`roll`. It reads and writes nothing, so it does not wait for the schema or the database."""

import re
from typing import Annotated

import typer

from api.cli.dashes import words_of
from api.cli.failures import CommandError
from api.cli.options import AsJson
from api.cli.output import print_json, say
from graph.errors import quoted
from play.dice.rolling import Roll, chance_from, roll_dice


def roll(
    context: typer.Context,
    dice: Annotated[list[str], typer.Argument(metavar="DICE", help="Such as 4d6kh3, 1d20+5adv, 4dF or '10d10>=7'.")],
    values: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=N", help="The value of a name in it. Repeatable.")
    ] = None,
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="The same seed gives the same roll.")] = None,
    as_json: AsJson = False,
) -> None:
    """Roll dice."""
    rolled = roll_dice(words_of(context, dice), dict(map(_named, values or ())), chance_from(seed))
    if as_json:
        print_json(_as_json(rolled))
        return
    say(f"{rolled.text} → {rolled.working} = {rolled.total}")
    for note in rolled.notes:
        say(f"{note} Give it one with --set MOD=3", style="dim")


def _named(given: str) -> tuple[str, int]:
    if not (found := re.fullmatch(r"([^=]+)=\s*([-+]?\d{1,9})\s*", given)):
        raise CommandError(f"--set takes a name and a whole number, such as MOD=3, and not {quoted(given)}.")
    return found[1].strip(), int(found[2])


def _as_json(rolled: Roll) -> dict[str, object]:
    """As GraphQL gives it."""
    dice = [
        {
            "sides": each.sides,
            "isFate": each.is_fate,
            "throws": each.throws,
            "rerolled": each.rerolled,
            "value": each.value,
            "kept": each.kept,
        }
        for each in rolled.dice
    ]
    result = {"expression": rolled.text, "total": rolled.total, "mean": rolled.mean, "working": rolled.working}
    return result | {"dice": dice, "notes": rolled.notes}
