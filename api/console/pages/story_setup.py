"""Making a story, setting it up for play, and beginning a scene."""

from starlette.responses import Response

from api.console.fields import Fields
from api.console.lenses import in_universe
from api.console.problems import missing
from api.console.routing import Pages
from api.console.seats import story_of
from api.console.visits import ERRORS, Json, Visit

pages = Pages("/u/{universe}/stories")

_STORY = in_universe(
    """story(ref: $id) { id title type premise isPlayed cast { id name }
        table { scene { title status } }
        setup { driver driverSettings gameSystem persona connection narratorKnowsSecrets sealEvery autoAccept } }""",
    "$id: String!",
)
_CHOICES = """{ drivers { name description usesModel settings } gameTemplates { id name }
    gameSystems(first: 200) { nodes { id name } } personas(first: 200) { nodes { id name } } }"""
_CREATE = f"""mutation($universe: String!, $input: StoryCreateInput!) {{
    storyCreate(universe: $universe, input: $input) {{ story {{ id }} {ERRORS} }} }}"""
_EDIT = f"""mutation($universe: String!, $id: String!, $input: StoryEditInput!) {{
    storyEdit(universe: $universe, story: $id, input: $input) {{ {ERRORS} }} }}"""
_SET_UP = f"""mutation($universe: String!, $id: String!, $input: PlaySetupInput!) {{
    storySetup(universe: $universe, story: $id, input: $input) {{ {ERRORS} }} }}"""
_BEGIN = f"""mutation($universe: String!, $id: String!, $input: SceneCreateInput!) {{
    sceneCreate(universe: $universe, story: $id, input: $input) {{ scene {{ id }} {ERRORS} }} }}"""
_VOICE = ("verbosity", "style")


async def _story(visit: Visit) -> Json:
    if (story := (await visit.universe(_STORY, id=visit.path["id"]))["story"]) is None:
        raise missing("story")
    return dict(story)


def _details(form: Fields) -> Json:
    return {
        "title": form.required("title", "The title"),
        "type": form.choice("type", "CAMPAIGN", "ARC", "EPISODE", "ONE_SHOT") or "CAMPAIGN",
        "premise": form.text("premise"),
        "cast": form.texts("cast"),
    }


@pages.get("/new", needs="keeper")
async def new_form(visit: Visit) -> Response:
    return await visit.page("stories/details.html", story={})


@pages.post("/new")
async def create(visit: Visit) -> Response:
    made = await visit.write(_CREATE, input=_details(await visit.form()))
    return visit.go(visit.url("stories", made["story"]["id"], "setup"))


@pages.get("/{id}/edit", needs="keeper")
async def edit_form(visit: Visit) -> Response:
    return await visit.page("stories/details.html", story=await _story(visit))


@pages.post("/{id}/edit")
async def edit(visit: Visit) -> Response:
    await visit.write(_EDIT, id=visit.path["id"], input=_details(form := await visit.form()))
    return visit.go_back(form, visit.url("stories", visit.path["id"]), "Saved.")


@pages.get("/{id}/setup", needs="keeper")
async def setup_form(visit: Visit) -> Response:
    story, choices = await _story(visit), await visit.read(_CHOICES)
    return await visit.page("stories/setup.html", story=story, models=await visit.models(), **choices)


@pages.post("/{id}/setup")
async def set_up(visit: Visit) -> Response:
    form, was = await visit.form(), (await _story(visit))["setup"] or {}
    driver, drivers = form.required("driver", "The driver"), (await visit.read(_CHOICES))["drivers"]
    takes: Json = next((each["settings"].get("properties", {}) for each in drivers if each["name"] == driver), {})
    # A driver may have settings that this form has no field for.
    settings = (was["driverSettings"] if was.get("driver") == driver else {}) | {key: form.text(key) for key in _VOICE}
    given = {
        "driver": driver,
        "driverSettings": {key: each for key, each in settings.items() if key in takes and each is not None},
        "sealEvery": form.whole("sealEvery"),
        **{name: form.text(name) for name in ("gameSystem", "connection")},
        **{name: form.flag(name) for name in ("narratorKnowsSecrets", "autoAccept")},
    }
    # Left out, a story with no cast gets the default persona.
    if form.text("persona") != was.get("persona"):
        given["persona"] = form.text("persona")
    await visit.write(_SET_UP, id=visit.path["id"], input=given)
    return visit.go(visit.url("play", visit.path["id"]))


@pages.post("/{id}/human")
async def narrate_in_person(visit: Visit) -> Response:
    await visit.write(_SET_UP, id=visit.path["id"], input={"driver": "human"})
    return visit.go(visit.url("play", visit.path["id"]), "You are the game master. What you write is narration.")


@pages.get("/{id}/begin", needs="keeper")
async def scene_form(visit: Visit) -> Response:
    return await visit.page("stories/begin.html", story=await _story(visit))


@pages.post("/{id}/begin")
async def begin(visit: Visit) -> Response:
    form, story = await visit.form(), await story_of(visit)
    given = {
        "title": form.required("title", "The title"),
        "participants": form.texts("company"),
        **{name: form.text(name) for name in ("location", "purpose")},
    }
    scene = (await visit.write(_BEGIN, id=story["id"], input=given))["scene"]
    return visit.go(visit.url("play", story["id"]) if story["isPlayed"] else visit.url("scenes", scene["id"]))
