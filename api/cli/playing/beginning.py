"""The questions that begin a story."""

from api.cli.client import ERRORS, PAGE, Client, Json
from api.cli.lookup import all_universes, find_universe
from api.cli.output import heading
from api.cli.playing.casting import ask_cast
from api.cli.playing.setups import set_up
from api.cli.questions import agrees, answer, choice, until_accepted
from api.cli.story_lookup import STORY
from api.cli.story_options import constant

_UNIVERSE = f"""mutation($input: UniverseCreateInput!) {{
    universeCreate(input: $input) {{ universe {{ id name }} {ERRORS} }} }}"""
_CREATE = f"""mutation($universe: String!, $input: StoryCreateInput!) {{
    storyCreate(universe: $universe, input: $input) {{ story {{ {STORY} }} {ERRORS} }} }}"""
_EDIT = f"""mutation($universe: String!, $story: String!, $input: StoryEditInput!) {{
    storyEdit(universe: $universe, story: $story, input: $input) {{ story {{ {STORY} }} {ERRORS} }} }}"""
_TEMPLATES = "{ gameTemplates { id name } }"
_SYSTEMS = f"""query($first: Int, $after: String) {{
    gameSystems(first: $first, after: $after) {{ {PAGE} nodes {{ id name }} }} }}"""
_TYPES = ("campaign", "arc", "episode", "one-shot")


def edit_story(client: Client, universe: Json, story: Json, **changes: object) -> Json:
    edited: Json = client.write(_EDIT, "storyEdit", universe=universe["id"], story=story["id"], input=changes)["story"]
    return edited


def begin_story(client: Client, universe_ref: str | None, setup: Json) -> Json:
    """Each answer is saved as it is given, so that a refusal comes at once. What `setup` has is not asked."""
    heading("A new story")
    universe = _ask_universe(client) if universe_ref is None else find_universe(client, universe_ref)

    def create() -> Json:
        title = answer("Title:", required=True)
        return client.write(_CREATE, "storyCreate", universe=universe["id"], input={"title": title})

    story = until_accepted(create)["story"]
    edit_story(client, universe, story, type=constant(_TYPES[choice("How long?", [[each] for each in _TYPES])]))
    for field in ("theme", "premise"):
        _ask_text(client, universe, story, field)
    cast, persona = ask_cast(client, universe)
    story = edit_story(client, universe, story, cast=cast)
    asked: Json = {"persona": persona} if persona else {}
    if "gameSystem" not in setup:
        asked["gameSystem"] = _ask_system(client)
    if setup.get("driver") != "human":
        asked["narratorKnowsSecrets"] = agrees("May the narrator know secrets that your characters do not?")
    set_up(client, universe["id"], story["id"], asked | setup)
    return story | {"universe": universe}


def _ask_text(client: Client, universe: Json, story: Json, field: str) -> None:
    question = f"{field.capitalize()} (optional):"
    until_accepted(lambda: edit_story(client, universe, story, **{field: answer(question) or None}))


def _ask_universe(client: Client) -> Json:
    universes = all_universes(client).nodes
    rows = [*([each["name"]] for each in universes), ["New universe"]]
    if universes and (at := choice("In which universe?", rows)) < len(universes):
        return universes[at]

    def create() -> Json:
        return client.write(_UNIVERSE, "universeCreate", input={"name": answer("The universe's name:", required=True)})

    made: Json = until_accepted(create)["universe"]
    return made


def _ask_system(client: Client) -> str:
    systems = [*client.read(_TEMPLATES, "gameTemplates"), *client.pages(_SYSTEMS, "gameSystems").nodes]
    usual = next((at for at, each in enumerate(systems) if each["id"] == "simple"), 0)
    return str(systems[choice("Which game system?", [[each["name"]] for each in systems], usual)]["id"])
