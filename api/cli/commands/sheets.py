"""The commands of `sheet`."""

from enum import StrEnum
from typing import Annotated

import typer

from api.cli.client import ERRORS, Json, connect
from api.cli.dashes import TAKES_NEGATIVES
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from api.cli.options import AsJson, AsOf, InUniverse, KnownTo
from api.cli.output import paragraph, print_json, say
from graph.errors import quoted

app = typer.Typer(help="Characters' sheets, which are states in canon.", no_args_is_help=True)


class Method(StrEnum):
    POINT_BUY = "point-buy"
    ROLLED = "rolled"
    ARRAY = "array"


Character = Annotated[str, typer.Argument(metavar="CHARACTER")]
System = Annotated[
    str | None, typer.Option("--system", metavar="SYSTEM", help="By default, the one that the universe's stories use.")
]
Story = Annotated[str | None, typer.Option("--story", metavar="STORY", help="Use this story's game system.")]
Seed = Annotated[str | None, typer.Option("--seed", metavar="SEED", help="Makes the dice repeat.")]
Secret = Annotated[bool | None, typer.Option("--secret/--public", help="By default, as secret as it was.")]

_LARGEST = 1_000_000
_SHEET = (
    "character { id name } system { id name } level xp nextLevelAt lines values { name value } states { name value }"
)
_WHOSE = "$universe: String!, $character: Mention!, $system: String, $story: String"
_SHOW = f"""query({_WHOSE}, $asOf: Int, $knownTo: Mention) {{ universe(ref: $universe) {{
    sheet(character: $character, system: $system, story: $story, asOf: $asOf, knownTo: $knownTo) {{ {_SHEET} }} }} }}"""


def _mutation(field: str, **arguments: str) -> str:
    declared = "".join(f", ${name}: {kind}" for name, kind in arguments.items())
    passed = ", ".join(f"{name}: ${name}" for name in ("universe", "character", "system", "story", *arguments))
    return f"""mutation({_WHOSE}{declared}) {{
        written: {field}({passed}) {{ sheet {{ {_SHEET} }} commit {{ number }} {ERRORS} }} }}"""


_CREATE = _mutation("sheetCreate", input="SheetCreateInput")
_EDIT = _mutation("sheetEdit", values="[SheetValueInput!]!", secret="Boolean")
_AWARD = _mutation("sheetAward", xp="Int!")
_ADVANCE = _mutation("sheetAdvance", gainLevel="Boolean!", seed="String", **{"raise": "[String!]"})


@app.command()
def show(
    character: Character,
    system: System = None,
    story: Story = None,
    as_of: AsOf = None,
    known_to: KnownTo = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Show a character's sheet."""
    with connect() as client:
        whose = {"universe": find_universe(client, universe)["id"], "character": character, "system": system}
        sheet = client.read(_SHOW, "universe.sheet", story=story, asOf=as_of, knownTo=known_to, **whose)
    if as_json:
        print_json(sheet)
    else:
        _say_sheet(sheet)


@app.command()
def create(
    character: Character,
    attributes: Annotated[list[str] | None, typer.Argument(metavar="[ATTRIBUTE=NUMBER]...")] = None,
    skills: Annotated[
        list[str] | None, typer.Option("--skill", metavar="SKILL", help="One each, the best first.")
    ] = None,
    method: Annotated[Method | None, typer.Option(help="By default, the character template's.")] = None,
    template: Annotated[
        str | None, typer.Option(metavar="NAME", help="One of the system's character templates.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Start again, if they have a sheet.")] = False,
    secret: Secret = None,
    seed: Seed = None,
    system: System = None,
    story: Story = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Give a character a sheet, by the system's rules of creation."""
    numbers = [each | {"value": _number(each["value"])} for each in _pairs(attributes or [])]
    given = {"attributes": numbers, "skills": skills, "method": method and method.name, "template": template}
    options = {"replace": replace, "secret": secret, "seed": seed}
    _write(_CREATE, universe, as_json, character=character, system=system, story=story, input={**given, **options})


@app.command()
def edit(
    character: Character,
    values: Annotated[list[str], typer.Argument(metavar="NAME=VALUE...", help="Such as STR=16, or AC=auto.")],
    secret: Secret = None,
    system: System = None,
    story: Story = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Set values on a sheet."""
    _write(
        _EDIT, universe, as_json, character=character, system=system, story=story, values=_pairs(values), secret=secret
    )


@app.command(context_settings=TAKES_NEGATIVES)
def award(
    character: Character,
    xp: Annotated[str, typer.Argument(metavar="XP")],
    system: System = None,
    story: Story = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Add experience, or take it away."""
    _write(_AWARD, universe, as_json, character=character, system=system, story=story, xp=_number(xp))


@app.command()
def advance(
    character: Character,
    raising: Annotated[list[str] | None, typer.Option("--raise", metavar="NAME", help="Spend a point on this.")] = None,
    level: Annotated[bool, typer.Option(help="With --no-level, only spend points.")] = True,
    seed: Seed = None,
    system: System = None,
    story: Story = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Gain a level, and spend points on skills and attributes."""
    how = {"raise": raising, "gainLevel": level, "seed": seed}
    _write(_ADVANCE, universe, as_json, character=character, system=system, story=story, **how)


def _pairs(texts: list[str]) -> list[Json]:
    if odd := [each for each in texts if "=" not in each]:
        raise CommandError(f"{quoted(odd[0])} is not a name and a value, such as STR=15.")
    return [{"name": name.strip(), "value": value.strip()} for name, _, value in (it.partition("=") for it in texts)]


def _number(text: str) -> int:
    try:
        if abs(number := int(text)) <= _LARGEST:
            return number
    except ValueError:
        pass
    raise CommandError(f"{quoted(text)} is not a whole number up to {_LARGEST:,}.")


def _write(mutation: str, universe: str | None, as_json: bool, **variables: object) -> None:
    with connect() as client:
        payload = client.write(mutation, "written", "", universe=find_universe(client, universe)["id"], **variables)
    if as_json:
        print_json(payload)
        return
    _say_sheet(payload["sheet"])
    say(f"Commit {payload['commit']['number']}." if payload["commit"] else "Canon is already so.")


def _say_sheet(sheet: Json) -> None:
    say(f"{sheet['character']['name']} ({sheet['system']['name']})", style="bold")
    for line in sheet["lines"]:
        paragraph(line, 2)
    if not sheet["states"]:
        say("These are the system's defaults. To make a sheet: canonry sheet create", style="dim")
    elif (needed := sheet["nextLevelAt"]) is not None:
        due = "The next level is earned: canonry sheet advance"
        say(due if sheet["xp"] >= needed else f"The next level is at {needed:,} XP.", style="dim")
