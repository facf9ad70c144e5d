"""Which story to play: one that is named, one of those that can be continued, or a new one."""

from collections.abc import Sequence

from api.cli.client import PAGE, Client, Json
from api.cli.failures import CommandError
from api.cli.lookup import all_universes, find_universe
from api.cli.output import heading, local_time, say, table
from api.cli.playing.beginning import begin_story
from api.cli.questions import choice
from api.cli.story_lookup import STORY, TO_STORY, VIEW, find_story
from graph.errors import listed, quoted

CONTINUABLE = ("ACTIVE", "PAUSED", "PLANNED")

_STORIES = f"""query($universe: String!, $first: Int, $after: String) {{ universe(ref: $universe) {{
    stories(first: $first, after: $after) {{ {PAGE} nodes {{ {STORY} }} }} }} }}"""
_NAMED = f"query({VIEW}) {{ universe(ref: $universe) {{ {TO_STORY} {{ {STORY} }} }} }}"
_SCENES = f"""query({VIEW}, $first: Int, $after: String) {{ universe(ref: $universe) {{ {TO_STORY} {{
    scenes(first: $first, after: $after) {{ {PAGE} nodes {{ id number title lastPlayedAt }} }} }} }} }}"""
_MOST_OFFERED = 20


def _universes(client: Client, ref: str | None) -> list[Json]:
    return all_universes(client).nodes if ref is None else [find_universe(client, ref)]


def story_named(client: Client, universe: str | None, ref: str) -> Json:
    """With its `universe`, which need be named only if several have such a story."""
    universes = _universes(client, universe)
    if len(universes) == 1:
        return find_story(client, {"universe": universes[0]["id"], "knownTo": None}, ref) | {"universe": universes[0]}
    found = [
        story | {"universe": each}
        for each in universes
        if (story := client.read(_NAMED, "universe.story", universe=each["id"], ref=ref))
    ]
    if not found:
        raise CommandError(f"No story is called {quoted(ref)}. To see them, or to begin one: canonry play")
    if found[1:]:
        names = listed(quoted(each["universe"]["name"]) for each in found)
        raise CommandError(f"Say which universe, with --universe. There is such a story in {names}.")
    return dict(found[0])


def continuable(client: Client, universe: str | None) -> list[Json]:
    """The most recently played first, each with its `universe` and the `scene` that was last played."""
    stories = [
        story | {"universe": each}
        for each in _universes(client, universe)
        for story in client.pages(_STORIES, "universe.stories", universe=each["id"]).nodes
        if story["status"] in CONTINUABLE
    ]
    stories.sort(key=lambda each: (each["lastPlayedAt"] or "", each["createdAt"]), reverse=True)
    return [each | {"scene": _last_scene(client, each)} for each in stories]


def _last_scene(client: Client, story: Json) -> Json | None:
    if not story["sceneCount"]:
        return None
    scenes = client.pages(_SCENES, "universe.story.scenes", universe=story["universe"]["id"], ref=story["id"]).nodes
    return max(scenes, key=lambda each: (each["lastPlayedAt"] or "", each["number"]), default=None)


def _row(story: Json) -> list[str]:
    when = local_time(story["lastPlayedAt"]) if story["lastPlayedAt"] else "never played"
    return [story["title"], story["universe"]["name"], story["scene"]["title"] if story["scene"] else "", when]


def show_continuable(stories: Sequence[Json]) -> None:
    if stories:
        table(("Story", "Universe", "Scene", "Last played"), map(_row, stories))
        say("To continue one: canonry play STORY")
    say("To begin one, run `canonry play` at a terminal, or: canonry story create TITLE --cast CHARACTER")


def story_chosen(client: Client, universe: str | None, setup: Json) -> Json:
    stories = continuable(client, universe)
    if offered := stories[:_MOST_OFFERED]:
        heading("Stories")
        if stories != offered:
            say(f"These are the last {_MOST_OFFERED} of {len(stories):,}. For another: canonry play STORY", style="dim")
        if (at := choice("Which?", [*map(_row, offered), ["New story", "", "", ""]])) < len(offered):
            return offered[at]
    return begin_story(client, universe, setup)
