"""`mystery`."""

from enum import StrEnum
from typing import Annotated

import typer

from api.cli.advice import InStory, Why
from api.cli.failures import CommandError
from api.cli.files import text_of
from api.cli.options import AsJson, InUniverse, Yes
from api.cli.outline_commands import add_common_commands
from api.cli.outline_documents import Kind, Name, Which, Within, given, names, report
from api.cli.outline_pages import MYSTERY, check_mystery, list_mysteries, show_mystery
from api.cli.output import paragraph, print_json, say

app = typer.Typer()
group = typer.Typer(name="mystery", help="Design mysteries, place their clues, and check that they can be solved.")
app.add_typer(group)
_KIND = Kind(
    "mystery", "mysteries", MYSTERY, "canonry mystery create --title T --question Q", show_mystery, list_mysteries
)
add_common_commands(group, _KIND)

_About = Annotated[list[str] | None, typer.Option(metavar="ENTITY", help="Whom or what it concerns. Repeatable.")]


class _ClueKind(StrEnum):
    CORE = "core"
    BONUS = "bonus"
    RED_HERRING = "red-herring"
    FLOATING = "floating"


@group.command()
def create(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="YAML, or - for standard input.")] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="In place of a file.")] = None,
    question: Annotated[str | None, typer.Option(metavar="TEXT", help="What the players want to know.")] = None,
    stakes: Annotated[str | None, typer.Option(metavar="TEXT", help="Why it matters.")] = None,
    truth: Annotated[str | None, typer.Option(metavar="TEXT", help="What really happened.")] = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Save a new one, whole from a file or begun with its question."""
    fields = given(title=title, question=question, stakes=stakes, truth=truth)
    if bool(fields) if file else not (title and question):
        raise CommandError("Give either a FILE, or --title and --question.")
    text = text_of(file) if file else None
    with _KIND.opened(universe, story) as desk:
        report(desk.edit(None, yaml=text, input=fields or None), as_json)


@group.command()
def check(
    title: Which = None, why: Why = False, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False
) -> None:
    """Count the ways to each conclusion, and say where another clue could go."""
    with _KIND.opened(universe, story) as desk:
        found = desk.find(title, MYSTERY)
    if as_json:
        print_json(found)
    else:
        check_mystery(found, why)


@group.command()
def conclusion(
    name: Name,
    text: Annotated[str | None, typer.Option("--text", metavar="TEXT", help="It in full.")] = None,
    core: Annotated[bool | None, typer.Option("--core/--extra", help="A core one needs three ways.")] = None,
    about: _About = None,
    within: Within = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Add something for the players to work out, or change it."""
    part = given(text=text, isCore=core, about=about)
    _KIND.change(universe, story, within, as_json, input={"conclusions": [part | {"name": name}]})


@group.command()
def suspect(
    name: Name,
    theory: Annotated[str | None, typer.Option(metavar="TEXT", help="Why and how they might have.")] = None,
    culprit: Annotated[bool | None, typer.Option("--culprit/--innocent", help="Whether they did.")] = None,
    evidence_for: Annotated[list[str] | None, typer.Option("--for", metavar="CLUE", help="Or any words.")] = None,
    against: Annotated[list[str] | None, typer.Option(metavar="CLUE", help="What clears them. Repeatable.")] = None,
    within: Within = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Add a suspect or a theory, or change one."""
    part = given(theory=theory, isCulprit=culprit, evidenceFor=evidence_for, evidenceAgainst=against)
    _KIND.change(universe, story, within, as_json, input={"suspects": [part | {"name": name}]})


@group.command()
def clue(
    name: Name,
    text: Annotated[str | None, typer.Option("--text", metavar="TEXT", help="A true statement.")] = None,
    secret: Annotated[str | None, typer.Option(metavar="CLAIM", help="Or the id of a secret that canon has.")] = None,
    kind: Annotated[_ClueKind | None, typer.Option(case_sensitive=False, help="Core by default.")] = None,
    points_to: Annotated[list[str] | None, typer.Option(metavar="CONCLUSION", help="Repeatable.")] = None,
    holders: Annotated[list[str] | None, typer.Option("--with", metavar="ENTITY", help="Who or what has it.")] = None,
    how: Annotated[str | None, typer.Option(metavar="TEXT", help="How it is found.")] = None,
    remains: Annotated[bool | None, typer.Option("--remains/--no-remains", help="On a body, or in ruins.")] = None,
    about: _About = None,
    within: Within = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Add a clue, or change one. It is no canon until it is placed."""
    part = given(text=text, secret=secret, kind=kind and kind.name, pointsTo=points_to, holders=holders, how=how)
    part |= given(inRemains=remains, about=about)
    _KIND.change(universe, story, within, as_json, input={"clues": [part | {"name": name}]})


@group.command()
def place(
    clues: Annotated[list[str] | None, typer.Argument(metavar="CLUE", help="By default, all that are ready.")] = None,
    within: Within = None,
    yes: Yes = False,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Propose clues as secrets, known to the characters who hold them."""
    with _KIND.opened(universe, story) as desk:
        desk.propose("cluesPlace", within, yes, as_json, clues=("[String!]", clues))


@group.command()
def discover(
    name: Annotated[str, typer.Argument(metavar="CLUE")],
    by: Annotated[list[str] | None, typer.Option(metavar="CHARACTER", help="By default, every investigator.")] = None,
    within: Within = None,
    yes: Yes = False,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Propose to reveal a clue to those who found it."""
    with _KIND.opened(universe, story) as desk:
        desk.propose("clueDiscover", within, yes, as_json, clue=("String!", name), by=("[Mention!]", by))


@group.command()
def found(title: Which = None, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """List the clues that each investigator knows."""
    with _KIND.opened(universe, story) as desk:
        investigators = desk.find(title, MYSTERY)["investigators"]
    if as_json:
        print_json(investigators)
        return
    for each in investigators:
        say(names([each["character"]]) + ("" if each["found"] else ": nothing yet"), style="bold")
        for its in each["found"]:
            paragraph(f"{its['name']}: {its['text']}", 2, lead="- ")
    if not investigators:
        say("It has no investigators, and the story has no cast.")
