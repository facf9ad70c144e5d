"""What the co-pilot's commands share: the story that is meant, and how grounds are shown."""

from collections.abc import Sequence
from typing import Annotated

import typer

from api.cli.client import Client, Json
from api.cli.failures import CommandError
from api.cli.output import paragraph
from api.cli.story_lookup import STORY, find_story, story_view

GROUNDS = "grounds { kind id text turn { locator scene { title } } }"

InStory = Annotated[
    str | None, typer.Option("--story", "-s", metavar="STORY", help="By default, the one that was played last.")
]
WordedBy = Annotated[
    str | None,
    typer.Option("--connection", metavar="NAME", help="Have this model reword it. By default none is asked."),
]
Why = Annotated[bool, typer.Option("--why", help="Show what each rests on.")]

_CURRENT = f"query($universe: String!) {{ universe(ref: $universe) {{ currentStory {{ {STORY} }} }} }}"


def story_meant(client: Client, universe: str | None, ref: str | None) -> Json:
    """With the id of its `universe`."""
    view = story_view(client, universe)
    story = (
        find_story(client, view, ref)
        if ref
        else client.read(_CURRENT, "universe.currentStory", universe=view["universe"])
    )
    if story is None:
        raise CommandError("This universe has no story yet. To make one: canonry story create TITLE")
    return {**story, "universe": view["universe"]}


def show_grounds(grounds: Sequence[Json], indent: int = 4) -> None:
    for each in grounds:
        turn = each["turn"]
        where = f"{turn['scene']['title']}, {turn['locator']}" if turn and turn["scene"] else each["id"]
        paragraph(f"{each['text']} ({where})", indent, style="dim", lead="· ")
