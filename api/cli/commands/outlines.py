"""`outline`."""

from enum import StrEnum
from typing import Annotated

import typer

from api.cli.advice import InStory, Why, WordedBy
from api.cli.files import text_of
from api.cli.options import AsJson, InUniverse, Yes
from api.cli.outline_commands import add_common_commands
from api.cli.outline_documents import Kind, Name, Which, Within, given, report
from api.cli.outline_pages import OUTLINE, check_outline, list_outlines, show_outline
from api.cli.output import paragraph, print_json, table

app = typer.Typer()
group = typer.Typer(name="outline", help="Plan arcs with several endings, and check them against canon.")
app.add_typer(group)
_KIND = Kind("outline", "outlines", OUTLINE, "canonry outline draft", show_outline, list_outlines)
add_common_commands(group, _KIND)

_Description = Annotated[str | None, typer.Option(metavar="TEXT", help="What happens. Adopting records it.")]
_When = Annotated[str | None, typer.Option(metavar="EXPRESSION", help="Canon suggests it once this holds.")]
_Needs = Annotated[list[str] | None, typer.Option(metavar="ENTITY", help="It is closed if this is gone. Repeatable.")]


class _Template(StrEnum):
    THREE_ACT = "three-act"
    HEIST = "heist"
    MYSTERY = "mystery"
    JOURNEY = "journey"
    SIEGE = "siege"
    POLITICAL = "political"
    DUNGEON = "dungeon"
    CUSTOM = "custom"


@group.command()
def templates(story: InStory = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """List the shapes that `draft` can fill."""
    with _KIND.opened(universe, story) as desk:
        every = desk.every("template name about", "outlineTemplates")
    if as_json:
        print_json(every)
    else:
        table((), [(_Template[each["template"]].value, each["about"]) for each in every])


@group.command()
def draft(
    title: Annotated[str | None, typer.Argument(metavar="TITLE")] = None,
    template: Annotated[_Template, typer.Option(case_sensitive=False, help="Its shape.")] = _Template.THREE_ACT,
    connection: WordedBy = None,
    why: Why = False,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Make one from the story's cast, their enemies, clashing goals and places."""
    with _KIND.opened(universe, story) as desk:
        drafted = desk.send(
            "outlineDraft",
            f"model problem outline {{ {OUTLINE} }}",
            template=("ArcTemplate!", template.name),
            title=("String", title),
            connection=("String", connection),
        )
    if as_json:
        print_json(drafted.pop("outline") | drafted)
        return
    show_outline(drafted["outline"], why)
    paragraph(drafted["problem"] or "It is saved, and is no canon. To change it: canonry outline edit", style="dim")


@group.command()
def create(
    file: Annotated[str, typer.Argument(metavar="FILE", help="YAML, or - for standard input.")],
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Save one of your own."""
    text = text_of(file)
    with _KIND.opened(universe, story) as desk:
        report(desk.edit(None, yaml=text), as_json)


@group.command()
def check(
    title: Which = None, why: Why = False, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False
) -> None:
    """Say where it is at odds with canon, and what canon suggests has been reached."""
    with _KIND.opened(universe, story) as desk:
        found = desk.find(title, OUTLINE)
    if as_json:
        print_json(found)
    else:
        check_outline(found, why)


@group.command()
def milestone(
    name: Name,
    description: _Description = None,
    when: _When = None,
    needs: _Needs = None,
    reached: Annotated[bool | None, typer.Option("--reached/--ahead", help="Mark it. Canon is unchanged.")] = None,
    within: Within = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Add a milestone, change one, or mark it as reached."""
    part = given(description=description, when=when, needs=needs, isReached=reached)
    _KIND.change(universe, story, within, as_json, input={"milestones": [part | {"name": name}]})


@group.command()
def ending(
    name: Name,
    description: _Description = None,
    condition: Annotated[str | None, typer.Option(metavar="TEXT", help="What brings it about, in words.")] = None,
    when: _When = None,
    lost_when: Annotated[str | None, typer.Option(metavar="EXPRESSION", help="It is closed while this holds.")] = None,
    needs: _Needs = None,
    after: Annotated[list[str] | None, typer.Option(metavar="MILESTONE", help="It must come first.")] = None,
    unless: Annotated[list[str] | None, typer.Option(metavar="MILESTONE", help="Reaching it closes this.")] = None,
    fallout: Annotated[list[str] | None, typer.Option(metavar="TEXT", help="What follows. Repeatable.")] = None,
    within: Within = None,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Add an ending, or change one."""
    part = given(description=description, condition=condition, when=when, lostWhen=lost_when, needs=needs)
    part |= given(after=after, unless=unless, fallout=fallout)
    _KIND.change(universe, story, within, as_json, input={"endings": [part | {"name": name}]})


@group.command()
def adopt(
    name: Name,
    within: Within = None,
    yes: Yes = False,
    story: InStory = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Propose a milestone or an ending to canon: its event, and the changes that it carries."""
    with _KIND.opened(universe, story) as desk:
        desk.propose("outlineAdopt", within, yes, as_json, step=("String!", name))
