"""The co-pilot's Record tab: a story's games, and the one that is being noted."""

import base64

from starlette.datastructures import QueryParams, UploadFile
from starlette.responses import Response

from api.console.advice import advice_page, story_meant
from api.console.fields import Fields
from api.console.lenses import in_universe
from api.console.problems import PageError, missing
from api.console.routing import Pages
from api.console.visits import ERRORS, Json, Visit
from api.console.wording import counted
from api.speaker_maps import roles_in

pages = Pages("/u/{universe}/copilot/games")

_SHOWN = 25
_SPEAKERS = "speakers { speaker isGm character { id name } }"
_GAMES = in_universe(
    f"story(ref: $story) {{ games {{ id number title turnCount startedAt recording {{ status {_SPEAKERS} }} }} }}",
    "$story: String!",
)
_GAME = in_universe(
    f"""story(ref: $story) {{ game(ref: $game) {{ id number title scenes {{ id title turnCount }}
        recording {{ status unmapped connection accepts {_SPEAKERS} annotations {{ kind text }}
            reviews {{ id status
                changes(status: OPEN, first: {_SHOWN}) {{ totalCount nodes {{ summary }} }} }} }} }} }}""",
    "$story: String!, $game: String!",
)
_TURNS = in_universe(
    f"""scene(ref: $scene) {{ turns(first: {_SHOWN}, fromPosition: $start) {{
        nodes {{ speaker speakerName saidBy kind text }} }} }}""",
    "$scene: String!, $start: Int!",
)
_STEP = f"game {{ id }} turnCount tableTalkCount isRepeat unmapped notices proposed {{ status }} {ERRORS}"
_START = f"""mutation($universe: String!, $story: String!, $input: GameInput) {{
    gameStart(universe: $universe, story: $story, input: $input) {{ {_STEP} }} }}"""
_IMPORT = f"""mutation($universe: String!, $story: String!, $file: FileInput!, $input: GameInput) {{
    gameImport(universe: $universe, story: $story, file: $file, input: $input) {{ {_STEP} }} }}"""
# For each button, its mutation and the argument that it adds.
_STEPS = {
    "note": ("gameNote", "text", "String!"),
    "annotate": ("gameAnnotate", "text", "String!"),
    "map": ("gameMap", "speakers", "[GameSpeakerInput!]!"),
    "pause": ("gamePause", "", ""),
    "resume": ("gameResume", "", ""),
    "end": ("gameEnd", "", ""),
}


@pages.get("", needs="keeper")
async def games(visit: Visit) -> Response:
    story = await story_meant(visit)
    found = (await visit.universe(_GAMES, story=story["id"]))["story"]["games"] if story else []
    return await advice_page(visit, "copilot/games.html", story, tab="games", games=found)


@pages.get("/{game}", needs="keeper")
async def game(visit: Visit) -> Response:
    story = await story_meant(visit)
    found = story and (await visit.universe(_GAME, story=story["id"], game=visit.path["game"]))["story"]["game"]
    if not found:
        raise missing("game")
    scene = found["scenes"][-1]
    last = await visit.universe(_TURNS, scene=scene["id"], start=max(0, scene["turnCount"] - _SHOWN))
    turns = last["scene"]["turns"]["nodes"]
    return await advice_page(visit, "copilot/game.html", story, tab="games", game=found, turns=turns)


@pages.post("")
async def begin(visit: Visit) -> Response:
    async with visit.request.form(max_files=1) as sent:
        form = Fields(QueryParams([(name, each) for name, each in sent.multi_items() if isinstance(each, str)]))
        upload, file = sent.get("file"), None
        if isinstance(upload, UploadFile) and upload.filename:
            file = {"name": upload.filename, "base64": base64.b64encode(await upload.read()).decode()}
    story = form.required("story", "The story")
    given: Json = {name: form.text(name) for name in ("title", "connection")}
    given |= {"speakers": _roles(form), "accept": form.flag("accept"), "absent": form.texts("absent")}
    step = await (
        visit.write(_IMPORT, story=story, file=file, input=given)
        if file
        else visit.write(_START, story=story, input=given)
    )
    return _onward(visit, story, step)


@pages.post("/{game}/{step}")
async def take_step(visit: Visit) -> Response:
    if visit.path["step"] not in _STEPS:
        raise missing("page")
    form, (field, name, kind) = await visit.form(), _STEPS[visit.path["step"]]
    given = {name: _roles(form) if name == "speakers" else form.required("text", "The note")} if name else {}
    declared, passed = (f", ${name}: {kind}", f", {name}: ${name}") if name else ("", "")
    mutation = f"""mutation($universe: String!, $game: ID!{declared}) {{
        {field}(universe: $universe, game: $game{passed}) {{ {_STEP} }} }}"""
    return _onward(visit, form.text("story"), await visit.write(mutation, game=visit.path["game"], **given))


def _roles(form: Fields) -> list[Json]:
    try:
        return roles_in(filter(str.strip, (form.text("speakers") or "").splitlines()))
    except ValueError as error:
        raise PageError("INVALID", str(error)) from None


def _onward(visit: Visit, story: str | None, step: Json) -> Response:
    accepted = sum(each["status"] == "COMMITTED" for each in step["proposed"])
    said = [
        "This story has that transcript already." * step["isRepeat"],
        f"Recorded {counted(step['turnCount'], 'turn')}." * (step["turnCount"] > 1),
        f"Proposed {counted(len(step['proposed']), 'change')}." * bool(step["proposed"]),
        f"Accepted {accepted:,}." * bool(accepted),
        *step["notices"][:1],
    ]
    address = visit.url("copilot", "games", *([step["game"]["id"]] if step["game"] else []), story=story)
    return visit.go(address, " ".join(filter(None, said)) or None)
