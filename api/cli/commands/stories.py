"""`story`, and the place of `scene` in the program."""

from typing import Annotated

import typer

from api.cli import story_options as options
from api.cli.client import ERRORS, PAGE, Json, connect
from api.cli.commands import ranges, scenes, setting_up, turns
from api.cli.options import AsJson, InUniverse, KnownTo, Limit
from api.cli.output import print_json, say
from api.cli.story_lookup import STORY, TO_STORY, VIEW, find_story, story_view
from api.cli.story_options import AStory, changes, constant, given
from api.cli.story_pages import show_story, standing, story_table
from api.cli.timeline_page import ENTRY
from graph.errors import quoted

app = typer.Typer()
group = typer.Typer(name="story", help="List, make, edit and archive stories, and set them up for play.")


def _help_if_bare(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


group.command()(setting_up.setup)
group.command()(ranges.ranges)
group.command()(ranges.summarise)
scenes.app.command()(turns.append)
scenes.app.command()(turns.edit_turn)
for each in (group, scenes.app):
    app.add_typer(each, callback=_help_if_bare, invoke_without_command=True)

_PAYLOAD = f"story {{ {STORY} }} {ERRORS}"
_LIST = f"""query($universe: String!, $knownTo: Mention, $status: StoryStatus, $type: StoryType, $archived: Boolean!,
    $first: Int, $after: String) {{ universe(ref: $universe) {{
        stories(status: $status, type: $type, archived: $archived, knownTo: $knownTo, first: $first, after: $after) {{
            {PAGE} nodes {{ {STORY} }} }} }} }}"""
_PARTICIPANTS = f"""query({VIEW}, $first: Int, $after: String) {{ universe(ref: $universe) {{ {TO_STORY} {{
    participants(first: $first, after: $after) {{ {PAGE} nodes {{ id name }} }} }} }} }}"""
_TIMELINE = f"""query({VIEW}, $first: Int, $after: String) {{ universe(ref: $universe) {{ {TO_STORY} {{
    timeline(first: $first, after: $after) {{ {PAGE} nodes {{ {ENTRY} }} }} }} }} }}"""
_CREATE = f"""mutation($universe: String!, $input: StoryCreateInput!) {{
    storyCreate(universe: $universe, input: $input) {{ {_PAYLOAD} }} }}"""
_EDIT = f"""mutation($universe: String!, $story: String!, $input: StoryEditInput!) {{
    storyEdit(universe: $universe, story: $story, input: $input) {{ {_PAYLOAD} }} }}"""

Theme = Annotated[str | None, typer.Option(metavar="TEXT", help="What it is about.")]
Premise = Annotated[str | None, typer.Option(metavar="TEXT", help="How it begins.")]
Cast = Annotated[
    list[str] | None, typer.Option("--cast", metavar="CHARACTER", help="Who has a part. Repeat it to give them all.")
]


@group.command("list")
def list_stories(
    universe: InUniverse = None,
    status: options.StoryStatus = None,
    story_type: options.StoryType = None,
    archived: options.Archived = False,
    known_to: KnownTo = None,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List stories by title."""
    wanted = {"status": constant(status), "type": constant(story_type), "archived": archived}
    with connect() as client:
        found = client.pages(_LIST, "universe.stories", limit, **wanted, **story_view(client, universe, known_to))
    if as_json:
        print_json(found.nodes)
    elif found.nodes:
        story_table(found.nodes)
        found.say_what_is_left()
    elif known_to or any(wanted.values()):
        say("No story matches.")
    else:
        say("There are no stories. To begin one: canonry story create TITLE")


@group.command()
def show(story: AStory, universe: InUniverse = None, known_to: KnownTo = None, as_json: AsJson = False) -> None:
    """Show a story, with its participants, its scenes and its timeline."""
    with connect() as client:
        view = story_view(client, universe, known_to)
        found = find_story(client, view, story)
        participants = client.pages(_PARTICIPANTS, "universe.story.participants", ref=found["id"], **view)
        found |= {"participants": participants.nodes, "scenes": scenes.scenes_of(client, view, found).nodes}
        found["timeline"] = client.pages(_TIMELINE, "universe.story.timeline", ref=found["id"], **view).nodes
    if as_json:
        print_json(found)
    else:
        show_story(found)


@group.command()
def create(
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    universe: InUniverse = None,
    story_type: options.StoryType = "campaign",
    theme: Theme = None,
    premise: Premise = None,
    cast: Cast = None,
    status: options.StoryStatus = "active",
    visibility: options.Visibility = "public",
    as_json: AsJson = False,
) -> None:
    """Begin a story."""
    choices = {"type": constant(story_type), "status": constant(status), "visibility": constant(visibility)}
    values = given(title=title, theme=theme, premise=premise, cast=cast, **choices)
    made = _write(_CREATE, "storyCreate", universe, input=values)
    _report(made, f"Made the story {quoted(made['title'])} ({made['id']}): {standing(made)}.", as_json)


@group.command()
def edit(
    story: AStory,
    universe: InUniverse = None,
    title: options.NewTitle = None,
    story_type: options.StoryType = None,
    theme: Theme = None,
    premise: Premise = None,
    cast: Cast = None,
    status: options.StoryStatus = None,
    visibility: options.Visibility = None,
    as_json: AsJson = False,
) -> None:
    """Change a story's details or its status. An empty value clears."""
    choices = {"type": constant(story_type), "status": constant(status), "visibility": constant(visibility)}
    values = changes("story edit", title=title, theme=theme, premise=premise, cast=cast, **choices)
    edited = _write(_EDIT, "storyEdit", universe, story=story, input=values)
    _report(edited, f"Edited {quoted(edited['title'])}: {standing(edited)}.", as_json)


@group.command()
def archive(story: AStory, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Take a story out of the list and close it to writing. Nothing is erased."""
    gone = _shelve("storyArchive", universe, story)
    _report(gone, f"Archived {quoted(gone['title'])}. `canonry story unarchive` brings it back.", as_json)


@group.command()
def unarchive(story: AStory, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Bring an archived story back."""
    back = _shelve("storyUnarchive", universe, story)
    _report(back, f"Brought back {quoted(back['title'])}: {standing(back)}.", as_json)


def _shelve(field: str, universe: str | None, story: str) -> Json:
    mutation = f"""mutation($universe: String!, $story: String!) {{
        {field}(universe: $universe, story: $story) {{ {_PAYLOAD} }} }}"""
    return _write(mutation, field, universe, story=story)


def _write(mutation: str, field: str, universe: str | None, **variables: object) -> Json:
    with connect() as client:
        target = story_view(client, universe)["universe"]
        story: Json = client.write(mutation, field, "", universe=target, **variables)["story"]
    return story


def _report(story: Json, line: str, as_json: bool) -> None:
    if as_json:
        print_json(story)
    else:
        say(line)
