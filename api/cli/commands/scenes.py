"""`scene`."""

from typing import Annotated

import typer

from api.cli import story_options as options
from api.cli.client import ERRORS, PAGE, Client, Json, Listing, connect
from api.cli.effects import names
from api.cli.options import AsJson, InUniverse, KnownTo, Limit
from api.cli.output import print_json, say
from api.cli.story_lookup import SCENE, TO_SCENE, TO_STORY, TURN, VIEW, find_scene, find_story, story_view
from api.cli.story_options import AScene, AStory, InStory, changes, constant, given
from api.cli.story_pages import scene_table, show_proposals, show_scene, word
from graph.errors import quoted

app = typer.Typer(name="scene", help="List, make, edit and archive scenes, and write their turns.")

_PAYLOAD = f"scene {{ {SCENE} }} {ERRORS}"
_LIST = f"""query({VIEW}, $status: SceneStatus, $archived: Boolean! = false, $first: Int, $after: String) {{
    universe(ref: $universe) {{ {TO_STORY} {{
        scenes(status: $status, archived: $archived, first: $first, after: $after) {{
            {PAGE} nodes {{ {SCENE} }} }} }} }} }}"""
_TURNS = f"""query({VIEW}, $first: Int, $after: String) {{ universe(ref: $universe) {{ {TO_SCENE} {{
    turns(first: $first, after: $after) {{ {PAGE} nodes {{ {TURN} }} }} }} }} }}"""
_PROPOSALS = f"""query({VIEW}, $first: Int, $after: String) {{ universe(ref: $universe) {{ {TO_SCENE} {{
    proposals(first: $first, after: $after) {{ {PAGE} nodes {{
        review {{ id title status }} change {{ id status summary commit rejectionReason }} }} }} }} }} }}"""
_CREATE = f"""mutation($universe: String!, $story: String!, $input: SceneCreateInput!) {{
    sceneCreate(universe: $universe, story: $story, input: $input) {{ {_PAYLOAD} }} }}"""
_EDIT = f"""mutation($universe: String!, $scene: String!, $input: SceneEditInput!) {{
    sceneEdit(universe: $universe, scene: $scene, input: $input) {{ {_PAYLOAD} }} }}"""

Purpose = Annotated[str | None, typer.Option(metavar="TEXT", help="What it is for. Whoever knows the scene reads it.")]
Summary = Annotated[str | None, typer.Option(metavar="TEXT", help="What happened, in short.")]
Location = Annotated[str | None, typer.Option("--location", metavar="LOCATION", help="Where it takes place.")]
When = Annotated[str | None, typer.Option("--at", metavar="TIME", help="When it is set. The clock does not move.")]
Present = Annotated[
    list[str] | None, typer.Option("--with", metavar="CHARACTER", help="Who is present. Repeat it to give them all.")
]
Coming = Annotated[list[str] | None, typer.Option("--add", metavar="CHARACTER", help="One more who is present.")]
Going = Annotated[list[str] | None, typer.Option("--remove", metavar="CHARACTER", help="One who was not there.")]


def scenes_of(client: Client, view: Json, story: Json, limit: int | None = None, **wanted: object) -> Listing:
    return client.pages(_LIST, "universe.story.scenes", limit, ref=story["id"], **view, **wanted)


@app.command("list")
def list_scenes(
    story: AStory,
    universe: InUniverse = None,
    status: options.SceneStatus = None,
    archived: options.Archived = False,
    known_to: KnownTo = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List a story's scenes in order."""
    with connect() as client:
        view = story_view(client, universe, known_to)
        within = find_story(client, view, story)
        found = scenes_of(client, view, within, limit, status=constant(status), archived=archived)
    if as_json:
        print_json(found.nodes)
    elif found.nodes:
        scene_table(found.nodes)
        found.say_what_is_left()
    elif status or archived or known_to:
        say("No scene matches.")
    else:
        say("There are no scenes. To begin one: canonry scene create STORY TITLE")


@app.command()
def show(
    scene: AScene,
    story: InStory = None,
    universe: InUniverse = None,
    known_to: KnownTo = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """Show a scene, its turns, and what was proposed from them."""
    with connect() as client:
        view = story_view(client, universe, known_to)
        found = find_scene(client, view, scene, story)
        turns = client.pages(_TURNS, "universe.scene.turns", limit, ref=found["id"], **view)
        found["turns"] = turns.nodes
        # No character knows what is in a review.
        if known_to is None:
            found["proposals"] = client.pages(_PROPOSALS, "universe.scene.proposals", ref=found["id"], **view).nodes
    if as_json:
        print_json(found)
        return
    show_scene(found)
    turns.say_what_is_left()
    show_proposals(found.get("proposals", ()))


@app.command()
def create(
    story: AStory,
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    universe: InUniverse = None,
    purpose: Purpose = None,
    summary: Summary = None,
    location: Location = None,
    at: When = None,
    present: Present = None,
    status: options.SceneStatus = "active",
    visibility: options.Visibility = "secret",
    as_json: AsJson = False,
) -> None:
    """Add a scene at the end of a story."""
    choices = {"status": constant(status), "visibility": constant(visibility)}
    values = given(
        title=title, purpose=purpose, summary=summary, location=location, at=at, participants=present, **choices
    )
    with connect() as client:
        target = story_view(client, universe)["universe"]
        made = client.write(_CREATE, "sceneCreate", universe=target, story=story, input=values)["scene"]
    _report("Made", made, as_json)


@app.command()
def edit(
    scene: AScene,
    story: InStory = None,
    universe: InUniverse = None,
    title: options.NewTitle = None,
    purpose: Purpose = None,
    summary: Summary = None,
    location: Location = None,
    at: When = None,
    present: Present = None,
    coming: Coming = None,
    going: Going = None,
    status: options.SceneStatus = None,
    visibility: options.Visibility = None,
    as_json: AsJson = False,
) -> None:
    """Change a scene's details, who is present, or its status. An empty value clears."""
    values = changes(
        "scene edit",
        title=title,
        purpose=purpose,
        summary=summary,
        location=location,
        at=at,
        participants=present,
        addParticipants=coming,
        removeParticipants=going,
        status=constant(status),
        visibility=constant(visibility),
    )
    _report("Edited", _write(_EDIT, "sceneEdit", universe, scene, story, input=values), as_json)


@app.command()
def archive(scene: AScene, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Take a scene out of its story's list and close it to writing. Nothing is erased."""
    _report("Archived", _shelve("sceneArchive", universe, scene, story), as_json)


@app.command()
def unarchive(scene: AScene, story: InStory = None, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Bring an archived scene back."""
    _report("Brought back", _shelve("sceneUnarchive", universe, scene, story), as_json)


def _shelve(field: str, universe: str | None, scene: str, story: str | None) -> Json:
    mutation = f"""mutation($universe: String!, $scene: String!) {{
        {field}(universe: $universe, scene: $scene) {{ {_PAYLOAD} }} }}"""
    return _write(mutation, field, universe, scene, story)


def _write(mutation: str, field: str, universe: str | None, ref: str, story: str | None, **more: object) -> Json:
    with connect() as client:
        view = story_view(client, universe)
        target = find_scene(client, view, ref, story)["id"]
        scene: Json = client.write(mutation, field, "", universe=view["universe"], scene=target, **more)["scene"]
    return scene


def _report(done: str, scene: Json, as_json: bool) -> None:
    if as_json:
        print_json(scene)
        return
    readers = (
        f"secret: {names(scene['participants']) or 'keepers only'}" if scene["visibility"] == "SECRET" else "public"
    )
    which = f"scene {scene['number']} of {quoted(scene['story']['title'])}, {quoted(scene['title'])} ({scene['id']})"
    say(f"{done} {which}. It is {word(scene['status'])}, and {readers}.")
