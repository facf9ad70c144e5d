"""`scene append` and `scene edit-turn`."""

from typing import Annotated, Literal

import typer

from api.cli.client import ERRORS, Client, Json, connect
from api.cli.failures import CommandError
from api.cli.json_input import text_or_stdin
from api.cli.options import AsJson, InUniverse
from api.cli.output import counted, print_json
from api.cli.story_lookup import TO_SCENE, TURN, VIEW, find_scene, story_view
from api.cli.story_options import AScene, InStory, changes, constant, given
from api.cli.story_pages import show_turn
from graph.errors import quoted

_APPEND = f"""mutation($universe: String!, $scene: String!, $input: TurnAppendInput!) {{
    turnAppend(universe: $universe, scene: $scene, input: $input) {{ turn {{ {TURN} }} {ERRORS} }} }}"""
_EDIT = f"""mutation($universe: String!, $turn: ID!, $input: TurnEditInput!) {{
    turnEdit(universe: $universe, turn: $turn, input: $input) {{ turn {{ {TURN} }} {ERRORS} }} }}"""
_AT = f"""query({VIEW}, $position: Int!) {{ universe(ref: $universe) {{
    {TO_SCENE} {{ turn(position: $position) {{ id }} }} }} }}"""
_SCENE_OF = "query($universe: String!, $id: ID!) { universe(ref: $universe) { turn(id: $id) { scene { id } } } }"

Voice = Annotated[str | None, typer.Option("--as", metavar="ENTITY", help="Who in the world speaks.")]
Speaker = Annotated[
    Literal["gm", "player", "character", "system"] | None,
    typer.Option("--speaker", case_sensitive=False, help="For a new turn: character with --as, and gm without."),
]


def append(
    scene: AScene,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="What is said or done, or - for standard input.")],
    story: InStory = None,
    universe: InUniverse = None,
    entity: Voice = None,
    speaker: Speaker = None,
    as_json: AsJson = False,
) -> None:
    """Add a turn to a scene."""
    values = given(entity=entity, speaker=constant(speaker)) | {"text": text_or_stdin(text)}
    with connect() as client:
        view = story_view(client, universe)
        target = find_scene(client, view, scene, story)["id"]
        turn = client.write(_APPEND, "turnAppend", universe=view["universe"], scene=target, input=values)["turn"]
    (print_json if as_json else show_turn)(turn)


def edit_turn(
    scene: AScene,
    turn: Annotated[str, typer.Argument(metavar="TURN", help="Its number in the scene, or its id.")],
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="Its new text, or - for standard input.")] = None,
    story: InStory = None,
    universe: InUniverse = None,
    entity: Voice = None,
    speaker: Speaker = None,
    as_json: AsJson = False,
) -> None:
    """Change the text or the speaker of a turn that nothing cites."""
    values = changes("scene edit-turn", text=text, entity=entity, speaker=constant(speaker))
    if text is not None:
        values["text"] = text_or_stdin(text)
    with connect() as client:
        view = story_view(client, universe)
        target = _turn_id(client, view, find_scene(client, view, scene, story), turn)
        edited = client.write(_EDIT, "turnEdit", universe=view["universe"], turn=target, input=values)["turn"]
    (print_json if as_json else show_turn)(edited)


def _turn_id(client: Client, view: Json, scene: Json, ref: str) -> str:
    if ref.isdecimal() and len(ref) < 10:
        if found := client.read(_AT, "universe.scene.turn.id", ref=scene["id"], position=int(ref) - 1, **view):
            return str(found)
    elif client.read(_SCENE_OF, "universe.turn.scene.id", universe=view["universe"], id=ref) == scene["id"]:
        return ref
    raise CommandError(
        f"{quoted(scene['title'])} has no turn {quoted(ref)}. It has {counted(scene['turnCount'], 'turn')}."
    )
