"""What play leaves behind: sealed ranges with their summaries and reviews, and quarantined narration."""

from starlette.responses import Response

from api.console.lenses import AUDIENCE, KNOWER, in_universe
from api.console.problems import missing
from api.console.routing import Pages
from api.console.selections import CLAIM
from api.console.visits import ERRORS, Json, Visit

pages = Pages("/u/{universe}/stories/{id}")

_SHOWN = 50
_RANGES = in_universe(
    f"""story(ref: $id, {AUDIENCE}) {{ id title isPlayed ranges(last: {_SHOWN}) {{
        id sceneId first last cause sealedAt isWrappedUp problems reviews {{ id status }}
        summaries {{ text revision model author createdAt }} }} }}""",
    f"$id: String!, {KNOWER}",
)
_HELD = in_universe(
    f"""story(ref: $id) {{ id title isPlayed
        quarantine {{ id text sentence offence createdAt scene {{ id title }} claim {{ {CLAIM} }} }} }}""",
    "$id: String!",
)
_SUMMARISE = f"""mutation($universe: String!, $range: ID!, $text: String) {{
    rangeSummarise(universe: $universe, range: $range, text: $text) {{ {ERRORS} }} }}"""
_WRAP_UP = f"""mutation($universe: String!, $id: String!) {{
    storyWrapUp(universe: $universe, story: $id) {{ {ERRORS} }} }}"""
_SETTLE = f"""mutation($universe: String!, $narration: ID!, $release: Boolean!) {{
    quarantineSettle(universe: $universe, narration: $narration, release: $release) {{ {ERRORS} }} }}"""


async def _story(visit: Visit, query: str) -> Json:
    if (story := (await visit.universe(query, id=visit.path["id"]))["story"]) is None:
        raise missing("story")
    return dict(story)


async def _scenes(visit: Visit, ids: list[str]) -> Json:
    """A range has only its scene's id."""
    if not ids:
        return {}
    asked = {f"s{at}": each for at, each in enumerate(dict.fromkeys(ids))}
    fields = " ".join(f"{name}: scene(ref: ${name}, {AUDIENCE}) {{ id number title }}" for name in asked)
    found = await visit.universe(
        in_universe(fields, KNOWER + "".join(f", ${name}: String!" for name in asked)), **asked
    )
    return {each["id"]: each for each in found.values() if each}


@pages.get("/summaries")
async def summaries(visit: Visit) -> Response:
    story = await _story(visit, _RANGES)
    scenes = await _scenes(visit, [each["sceneId"] for each in story["ranges"]])
    return await visit.page("stories/summaries.html", story=story, scenes=scenes, most=_SHOWN)


@pages.post("/summaries")
async def wrap_up(visit: Visit) -> Response:
    await visit.write(_WRAP_UP, id=visit.path["id"])
    return visit.go(visit.url("stories", visit.path["id"], "summaries"))


@pages.post("/summaries/{range}")
async def revise(visit: Visit) -> Response:
    form = await visit.form()
    text = None if form.flag("afresh") else form.required("text", "The summary")
    await visit.write(_SUMMARISE, range=visit.path["range"], text=text)
    return visit.go(visit.url("stories", visit.path["id"], "summaries"), "Prompts and recaps now use the new summary.")


@pages.get("/quarantine", needs="keeper")
async def quarantine(visit: Visit) -> Response:
    return await visit.page("stories/quarantine.html", story=await _story(visit, _HELD))


@pages.post("/quarantine/{narration}")
async def settle(visit: Visit) -> Response:
    release = (await visit.form()).flag("release")
    await visit.write(_SETTLE, narration=visit.path["narration"], release=release)
    notice = "It is now its scene's last turn." if release else "It is discarded."
    return visit.go(visit.url("stories", visit.path["id"], "quarantine"), notice)
