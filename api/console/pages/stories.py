"""Stories, their scenes, and a scene's transcript."""

from starlette.responses import Response

from api.console.leaves import LENGTH, Leaf
from api.console.lenses import AUDIENCE, KNOWER, in_universe
from api.console.problems import missing
from api.console.routing import Pages
from api.console.selections import ENTITY
from api.console.visits import PAGE, Visit

pages = Pages()

_STORY = "id title type status theme premise visibility sceneCount lastPlayedAt archivedAt"
_SCENE = f"id number title status visibility purpose summary at turnCount archivedAt location {{ {ENTITY} }}"
_STORIES = in_universe(
    f"stories(first: 48, after: $after, archived: $archived, {AUDIENCE}) {{ {PAGE} nodes {{ {_STORY} }} }}",
    f"$after: String, $archived: Boolean!, {KNOWER}",
)
_SCENES = in_universe(
    f"""story(ref: $id, {AUDIENCE}) {{ {_STORY} participants(first: 30) {{ totalCount nodes {{ {ENTITY} }} }}
        shelved: scenes(archived: true, first: 0) {{ totalCount }}
        scenes(first: 50, after: $after, archived: $archived) {{ {PAGE} nodes {{ {_SCENE} }} }} }}""",
    f"$id: String!, $after: String, $archived: Boolean!, {KNOWER}",
)
_SETTING = in_universe(
    f"""scene(ref: $id, {AUDIENCE}) {{ {_SCENE} participants {{ {ENTITY} }} story {{ id title }} }}
    turn(id: $turn, {AUDIENCE}) @include(if: $seeks) {{ id position scene {{ id }} }}""",
    f"$id: String!, $turn: ID!, $seeks: Boolean!, {KNOWER}",
)
_TURNS = in_universe(
    f"""scene(ref: $id, {AUDIENCE}) {{ turns(first: {LENGTH}, fromPosition: $start) {{
        nodes {{ id locator speaker text author editedAt entity {{ {ENTITY} }} }} }} }}""",
    f"$id: String!, $start: Int!, {KNOWER}",
)


@pages.get("/stories")
async def stories(visit: Visit) -> Response:
    found = await visit.universe(_STORIES, after=visit.query.text("after"), archived=visit.query.flag("archived"))
    return await visit.page("stories/list.html", **found)


@pages.get("/stories/{id}")
async def story(visit: Visit) -> Response:
    asked = {"after": visit.query.text("after"), "archived": visit.query.flag("archived")}
    found = await visit.universe(_SCENES, id=visit.path["id"], **asked)
    if found["story"] is None:
        raise missing("story")
    return await visit.page("stories/story.html", **found)


@pages.get("/scenes/{id}")
async def transcript(visit: Visit) -> Response:
    wanted = visit.query.text("turn")
    found = await visit.universe(_SETTING, id=visit.path["id"], turn=wanted or "", seeks=bool(wanted))
    if (scene := found["scene"]) is None:
        raise missing("scene")
    turn = found.get("turn")
    sought = turn if turn and turn["scene"] == {"id": scene["id"]} else None
    leaf = Leaf.of(visit, scene["turnCount"], sought["position"] if sought else None)
    if (said := (await visit.universe(_TURNS, id=scene["id"], start=leaf.start))["scene"]) is None:
        raise missing("scene")
    return await visit.page("stories/scene.html", scene=scene, sought=sought, leaf=leaf, turns=said["turns"]["nodes"])
