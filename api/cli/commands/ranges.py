"""`story ranges` and `story summarise`."""

from typing import Annotated

import typer

from api.cli.client import ERRORS, Client, Json, connect
from api.cli.commands.scenes import scenes_of
from api.cli.json_input import text_or_stdin
from api.cli.options import AsJson, InUniverse
from api.cli.output import local_time, paragraph, print_json, say
from api.cli.range_pages import RANGE, SUMMARY, flattened_range, show_range, span_of
from api.cli.story_lookup import TO_STORY, VIEW, find_story, story_view
from api.cli.story_options import AStory
from api.cli.story_pages import word

_LIST = f"""query({VIEW}, $last: Int!) {{ universe(ref: $universe) {{ {TO_STORY} {{
    ranges(last: $last) {{ {RANGE} summaries {{ {SUMMARY} }} }} }} }} }}"""
_WRAP_UP = f"""mutation($universe: String!, $story: String!) {{
    storyWrapUp(universe: $universe, story: $story) {{ {ERRORS} }} }}"""
_SUMMARISE = f"""mutation($universe: String!, $range: ID!, $text: String) {{
    rangeSummarise(universe: $universe, range: $range, text: $text) {{ ranges {{ {RANGE} }} {ERRORS} }} }}"""


def ranges(
    story: AStory,
    universe: InUniverse = None,
    wrap_up: Annotated[bool, typer.Option("--wrap-up", help="First summarise and review those that wait.")] = False,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, max=500, metavar="N", help="The last N (50).")] = 50,
    as_json: AsJson = False,
) -> None:
    """List a story's sealed ranges of turns, with their summaries and reviews."""
    with connect() as client:
        view = story_view(client, universe)
        within = find_story(client, view, story)
        if wrap_up:
            client.write(_WRAP_UP, "storyWrapUp", universe=view["universe"], story=within["id"])
        listed = client.read(_LIST, "universe.story.ranges", ref=within["id"], last=limit, **view)
        found, titles = list(map(flattened_range, listed)), _scene_titles(client, view, within)
    if as_json:
        print_json(found)
        return
    for each in found:
        notes = [word(each["cause"]).replace("-", " "), local_time(each["sealedAt"]), each["id"]]
        notes += [f"summary {len(each['summaries'])}"] * bool(each["summaries"][1:])
        show_range(each, f"{titles.get(each['sceneId'], 'An archived scene')}, {span_of(each)} ({', '.join(notes)})")
        say()
    if not found:
        say("Nothing is sealed yet. Ending a scene seals its turns.")
    elif not all(each["isWrappedUp"] for each in found):
        say("To summarise and review those that wait, add --wrap-up.")


def _scene_titles(client: Client, view: Json, story: Json) -> dict[str, str]:
    return {each["id"]: each["title"] for each in scenes_of(client, view, story).nodes}


def summarise(
    sealed: Annotated[str, typer.Argument(metavar="RANGE", help="Its id, from `story ranges`.")],
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="Your own, or - for standard input.")] = None,
    universe: InUniverse = None,
    as_json: AsJson = False,
) -> None:
    """Supersede a range's summary with yours, or with one that is made afresh."""
    given = {} if text is None else {"text": text_or_stdin(text)}
    with connect() as client:
        target = story_view(client, universe)["universe"]
        (revised,) = client.write(_SUMMARISE, "rangeSummarise", "", universe=target, range=sealed, **given)["ranges"]
    if as_json:
        print_json(flattened_range(revised))
    else:
        say(f"Summary {revised['summary']['revision']} of {span_of(revised)}", style="bold")
        paragraph(revised["summary"]["text"], 2)
