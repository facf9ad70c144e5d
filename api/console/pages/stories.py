"""Stories, their scenes, and a scene's transcript."""

from starlette.responses import Response

from api.console.articles import Linker
from api.console.leaves import LENGTH, Leaf
from api.console.lenses import AUDIENCE, KNOWER, in_universe
from api.console.problems import PageError, missing
from api.console.routing import Pages
from api.console.selections import CLAIM, ENTITY, TURN
from api.console.visits import PAGE, Json, Visit

pages = Pages()

_PARTED_TURNS = 20
_STORY = "id title type status theme premise visibility sceneCount lastPlayedAt archivedAt isPlayed"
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
    f"""scene(ref: $id, {AUDIENCE}) {{ {_SCENE} participants {{ {ENTITY} }} story {{ id title isPlayed }}
        timelines {{ id title parent inherits isSelected }} }}
    turn(id: $turn, {AUDIENCE}) @include(if: $seeks) {{ id position scene {{ id }} }}""",
    f"$id: String!, $turn: ID!, $seeks: Boolean!, {KNOWER}",
)
_TURNS = in_universe(
    f"""scene(ref: $id, {AUDIENCE}) {{ turns(first: {LENGTH}, fromPosition: $start) {{
        nodes {{ {TURN} }} }}
        claims(first: 50) @include(if: $keeps) {{ totalCount nodes {{ {CLAIM} }} }} }}""",
    f"$id: String!, $start: Int!, $keeps: Boolean!, {KNOWER}",
)
_OTHER_TURNS = in_universe(
    f"""scene(ref: $id, {AUDIENCE}) {{
        timelines {{ id turns(first: {_PARTED_TURNS}, fromPosition: $start) {{ {TURN} }} }} }}""",
    f"$id: String!, $start: Int!, {KNOWER}",
)
_NEIGHBOURS = in_universe(
    f"""scene(ref: $id, {AUDIENCE}) {{ story {{
        before: scene(ref: $before) {{ id number title }} after: scene(ref: $after) {{ id number title }} }} }}""",
    f"$id: String!, $before: String!, $after: String!, {KNOWER}",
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


async def _neighbours(visit: Visit, scene: Json) -> Json:
    """A scene whose title is a number is found before the scene with that number, and two such are refused."""
    numbers = {"before": scene["number"] - 1, "after": scene["number"] + 1}
    try:
        found = await visit.universe(_NEIGHBOURS, id=scene["id"], **{side: str(each) for side, each in numbers.items()})
    except PageError:
        return {}
    story = (found["scene"] or {}).get("story") or {}
    return {side: each for side, each in story.items() if each and each["number"] == numbers[side]}


async def _other_timeline(visit: Visit, scene: Json, timeline: Json) -> Response:
    """It opens a little before it parts, a few turns at a time, since every timeline's turns are read together."""
    asked = visit.query.whole("from")
    start = max(timeline["inherits"] - 2 if asked is None else asked, 0)
    found = (await visit.universe(_OTHER_TURNS, id=scene["id"], start=start))["scene"] or {"timelines": []}
    turns: list[Json] = next((each["turns"] for each in found["timelines"] if each["id"] == timeline["id"]), [])
    return await visit.page(
        "stories/scene.html",
        scene=scene,
        other=timeline,
        earlier=max(start - _PARTED_TURNS, 0) if start else None,
        later=start + _PARTED_TURNS if len(turns) == _PARTED_TURNS else None,
        turns=turns,
        prose=await Linker.of(visit, (each["told"] for each in turns)),
        **dict.fromkeys(("sought", "claims", "neighbours")),
    )


@pages.get("/scenes/{id}")
async def transcript(visit: Visit) -> Response:
    wanted = visit.query.text("turn")
    found = await visit.universe(_SETTING, id=visit.path["id"], turn=wanted or "", seeks=bool(wanted))
    if (scene := found["scene"]) is None:
        raise missing("scene")
    for timeline in scene["timelines"]:
        if timeline["id"] == visit.query.text("timeline") and not timeline["isSelected"]:
            return await _other_timeline(visit, scene, timeline)
    turn = found.get("turn")
    sought = turn if turn and turn["scene"] == {"id": scene["id"]} else None
    leaf = Leaf.of(visit, scene["turnCount"], sought["position"] if sought else None)
    said = (await visit.universe(_TURNS, id=scene["id"], start=leaf.start, keeps=visit.may_edit))["scene"]
    if said is None:
        raise missing("scene")
    turns = said["turns"]["nodes"]
    return await visit.page(
        "stories/scene.html",
        scene=scene,
        other=None,
        sought=sought,
        leaf=leaf,
        turns=turns,
        claims=said.get("claims"),
        neighbours=await _neighbours(visit, scene),
        prose=await Linker.of(visit, (each["told"] for each in turns)),
    )
