"""The arguments and options of `story` and `scene`, and their values as the API spells them."""

from typing import Annotated, Literal

import typer

from api.cli.client import Json
from api.cli.failures import CommandError

AStory = Annotated[str, typer.Argument(metavar="STORY", help="Its title or id.")]
AScene = Annotated[str, typer.Argument(metavar="SCENE", help="Its title or id or, with --story, its number.")]
InStory = Annotated[str | None, typer.Option("--story", "-s", metavar="STORY", help="The story that the scene is in.")]
NewTitle = Annotated[str | None, typer.Option("--title", metavar="TITLE", help="A new title.")]
Archived = Annotated[bool, typer.Option("--archived", help="The archived ones instead.")]

StoryType = Annotated[
    Literal["campaign", "arc", "episode", "one-shot"] | None,
    typer.Option("--type", case_sensitive=False, help="How long it is meant to run."),
]
StoryStatus = Annotated[
    Literal["planned", "active", "paused", "completed", "abandoned"] | None,
    typer.Option("--status", case_sensitive=False, help="Only an active story takes turns."),
]
SceneStatus = Annotated[
    Literal["planned", "active", "completed"] | None,
    typer.Option("--status", case_sensitive=False, help="Only an active scene takes turns."),
]
Visibility = Annotated[
    Literal["public", "secret"] | None,
    typer.Option("--visibility", case_sensitive=False, help="A secret is for keepers and those who take part."),
]


def constant(choice: str | None) -> str | None:
    return choice and choice.upper().replace("-", "_")


def given(**values: str | list[str] | None) -> Json:
    """The options that were typed. An empty value clears."""
    typed = {name: value for name, value in values.items() if value is not None}
    return {
        name: [each for each in value if each]
        if isinstance(value, list)
        else value
        if name == "title"
        else value or None
        for name, value in typed.items()
    }


def changes(command: str, **values: str | list[str] | None) -> Json:
    if edit := given(**values):
        return edit
    raise CommandError(f"Say what to change (see: canonry {command} --help).")
