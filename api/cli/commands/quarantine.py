"""`quarantine`."""

from typing import Annotated

import typer

from api.cli.client import ERRORS, PAGE, Json, connect
from api.cli.options import AsJson, InUniverse
from api.cli.output import local_time, paragraph, print_json, properties, say
from api.cli.story_lookup import TO_STORY, TURN, VIEW, find_story, story_view
from api.cli.story_pages import show_turn

app = typer.Typer(name="quarantine", help="List, release and discard narration that breached a protected claim.")

_STORIES = f"""query($universe: String!, $first: Int, $after: String) {{ universe(ref: $universe) {{
    stories(first: $first, after: $after) {{ {PAGE} nodes {{ id title }} }} }} }}"""
_LIST = f"""query({VIEW}) {{ universe(ref: $universe) {{ {TO_STORY} {{
    quarantine {{ id text sentence offence createdAt claim {{ id text }} scene {{ id title }} }} }} }} }}"""
_SETTLE = f"""mutation($universe: String!, $narration: ID!, $release: Boolean!) {{
    quarantineSettle(universe: $universe, narration: $narration, release: $release) {{
        turn {{ {TURN} }} {ERRORS} }} }}"""

_Narration = Annotated[str, typer.Argument(metavar="ID", help="From `quarantine list`.")]


@app.callback(invoke_without_command=True)
def _list_if_bare(context: typer.Context, universe: InUniverse = None, as_json: AsJson = False) -> None:
    if context.invoked_subcommand is None:
        list_held(None, universe, as_json)
    elif universe or as_json:
        context.fail(f"Options go after `{context.invoked_subcommand}`.")


@app.command("list")
def list_held(
    story: Annotated[str | None, typer.Argument(metavar="STORY", help="By default, every story.")] = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """List the narration that is held, with the sentence and the claim at fault."""
    with connect() as client:
        view = story_view(client, universe)
        if story is None:
            stories = client.pages(_STORIES, "universe.stories", universe=view["universe"]).nodes
        else:
            stories = [find_story(client, view, story)]
        held = [
            each | {"story": {"id": its["id"], "title": its["title"]}}
            for its in stories
            for each in client.read(_LIST, "universe.story.quarantine", ref=its["id"], **view) or ()
        ]
    if as_json:
        print_json(held)
        return
    for each in held:
        _show(each)
    say("To settle one: canonry quarantine release ID, or discard ID" if held else "Nothing is in quarantine.")


def _show(held: Json) -> None:
    where = ", ".join(each["title"] for each in (held["story"], held["scene"]) if each)
    say(f"{held['id']}  {where}, {local_time(held['createdAt'])}", style="bold")
    paragraph(held["text"], 2)
    claim = f"{held['claim']['text']}  [{held['claim']['id']}]" if held["claim"] else "a claim that was rolled back"
    properties([("Sentence", held["sentence"]), (held["offence"].replace("_", " ").capitalize(), claim)])
    say()


@app.command()
def release(narration: _Narration, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Let it stand after all, as its scene's last turn."""
    (print_json if as_json else show_turn)(_settle(narration, universe, release=True)["turn"])


@app.command()
def discard(narration: _Narration, universe: InUniverse = None, as_json: AsJson = False) -> None:
    """Delete it."""
    _settle(narration, universe, release=False)
    if as_json:
        print_json({"id": narration})
    else:
        say("Discarded.")


def _settle(narration: str, universe: str | None, *, release: bool) -> Json:
    with connect() as client:
        target = story_view(client, universe)["universe"]
        return client.write(_SETTLE, "quarantineSettle", universe=target, narration=narration, release=release)
