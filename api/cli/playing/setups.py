"""How a story is set up for play."""

from api.cli.client import ERRORS, Client, Json
from api.cli.story_lookup import TO_STORY, VIEW

_SETUP = """setup { driver driverSettings gameSystem persona connection narratorKnowsSecrets sealEvery autoAccept seed
    problem agents { name brief character { id name } } }"""
_READ = f"query({VIEW}) {{ universe(ref: $universe) {{ {TO_STORY} {{ {_SETUP} }} }} }}"
_WRITE = f"""mutation($universe: String!, $story: String!, $input: PlaySetupInput!) {{
    storySetup(universe: $universe, story: $story, input: $input) {{ story {{ {_SETUP} }} {ERRORS} }} }}"""


def setup_of(client: Client, universe: str, story: str) -> Json | None:
    found: Json | None = client.read(_READ, "universe.story.setup", universe=universe, ref=story)
    return found


def set_up(client: Client, universe: str, story: str, changes: Json) -> Json:
    """With no changes, it writes only to a story that is not set up yet."""
    if not changes and (found := setup_of(client, universe, story)):
        return found
    made: Json = client.write(_WRITE, "storySetup", universe=universe, story=story, input=changes)["story"]["setup"]
    return made
