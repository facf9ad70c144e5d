"""From a title, an id or a number to the story or the scene that it means."""

from api.cli.client import Client, Json
from api.cli.failures import CommandError
from api.cli.lookup import find_universe
from graph.errors import quoted

STORY = "id title type status visibility theme premise createdAt archivedAt sceneCount lastPlayedAt cast { id name }"
SCENE = """id number title at status visibility purpose summary createdAt archivedAt turnCount lastPlayedAt
    story { id title } location { id name } participants { id name }"""
TURN = "id position speaker speakerName entity { id name } kind text rulings swipes swipe author createdAt editedAt"

# The variables of a view, and the fields that lead from it to one story or scene.
VIEW = "$universe: String!, $knownTo: Mention, $ref: String!"
TO_STORY = "story(ref: $ref, knownTo: $knownTo)"
TO_SCENE = "scene(ref: $ref, knownTo: $knownTo)"

_STORY = f"query({VIEW}) {{ universe(ref: $universe) {{ {TO_STORY} {{ {STORY} }} }} }}"
_SCENE = f"query({VIEW}) {{ universe(ref: $universe) {{ {TO_SCENE} {{ {SCENE} }} }} }}"
_SCENE_IN_STORY = f"""query({VIEW}, $scene: String!) {{ universe(ref: $universe) {{
    {TO_STORY} {{ scene(ref: $scene) {{ {SCENE} }} }} }} }}"""


def story_view(client: Client, universe: str | None, known_to: str | None = None) -> Json:
    return {"universe": find_universe(client, universe)["id"], "knownTo": known_to}


def find_story(client: Client, view: Json, ref: str) -> Json:
    found: Json | None = client.read(_STORY, "universe.story", ref=ref, **view)
    if found is None:
        raise CommandError(f"No story{_known(view)} is called {quoted(ref)}. To see them: canonry story list")
    return found


def find_scene(client: Client, view: Json, ref: str, story: str | None) -> Json:
    if story is None:
        found: Json | None = client.read(_SCENE, "universe.scene", ref=ref, **view)
        where = ""
    else:
        within = find_story(client, view, story)
        found = client.read(_SCENE_IN_STORY, "universe.story.scene", ref=within["id"], scene=ref, **view)
        where = f" of {quoted(within['title'])}"
    if found is None:
        hint = " A scene's number needs --story." if ref.isdecimal() and story is None else ""
        raise CommandError(f"No scene{where}{_known(view)} is called {quoted(ref)}.{hint}")
    return found


def _known(view: Json) -> str:
    return f" that {view['knownTo']} knows of" if view["knownTo"] else ""
