"""The table: a story in play, and what is typed at it."""

from datetime import UTC, datetime, timedelta

from starlette.responses import JSONResponse, Response

from api.console.lenses import in_universe
from api.console.problems import PageError, missing
from api.console.routing import Pages
from api.console.seats import MASTER, Seat, named
from api.console.visits import ERRORS, PAGE, Json, Visit

pages = Pages("/u/{universe}/play")

_A_BREAK = timedelta(minutes=30)
_GAMES = in_universe(
    f"""stories(first: 48, after: $after) {{ {PAGE}
        nodes {{ id title premise isPlayed lastPlayedAt cast {{ name }} }} }}""",
    "$after: String",
)
_PLAY = f"""mutation($universe: String!, $id: String!, $input: PlayInput!) {{
    play(universe: $universe, story: $id, input: $input) {{
        turns {{ id }} notes failure pauses ranges {{ id }} {ERRORS} }} }}"""
_EDIT = f"""mutation($universe: String!, $turn: ID!, $text: String!) {{
    turnEdit(universe: $universe, turn: $turn, input: {{text: $text}}) {{ {ERRORS} }} }}"""


@pages.get("")
async def games(visit: Visit) -> Response:
    found = (await visit.universe(_GAMES, after=visit.query.text("after")))["stories"]
    shown = [each for each in found["nodes"] if each["isPlayed"] or visit.viewer.keeps]
    shown.sort(key=lambda each: (each["isPlayed"], each["lastPlayedAt"] or ""), reverse=True)
    return await visit.page("play/games.html", stories=found, games=shown)


async def _play(visit: Visit, text: str, choice: str | None, *, narrate: bool = True) -> Json:
    given = {"text": text, "character": named(choice), "narrate": narrate}
    return await visit.write(_PLAY, id=visit.path["id"], input=given)


async def _table(visit: Visit, choice: str | None, status: int = 200, **answered: object) -> Response:
    seat = await Seat.of(visit, choice, recaps=not (visit.is_scripted or answered))
    if not seat.table:
        return await visit.page("play/unplayed.html", story=seat.story)
    # Unlike `Universe.sheet`, this command counts what is staged. It only reads.
    sheet = (await _play(visit, "/character", choice))["notes"] if seat.choice not in (None, MASTER) else []
    last = seat.story["lastPlayedAt"]
    is_back = bool(last) and datetime.now(UTC) - datetime.fromisoformat(last) > _A_BREAK
    shown = {"draft": "", "notes": [], "problems": [], "failure": None, "retry": None} | answered
    return await visit.page("play/table.html", status, seat=seat, sheet=sheet, is_back=is_back, **shown)


@pages.get("/{id}")
async def table(visit: Visit) -> Response:
    return await _table(visit, visit.query.text("character"))


@pages.post("/{id}", needs="viewer")
async def take_turn(visit: Visit) -> Response:
    """A button's `command` is sent in place of `text`, which stays in its field."""
    form, story = await visit.form(), visit.path["id"]
    choice, command, draft = form.text("character"), form.text("command"), form.text("text") or ""
    try:
        text = command or form.required("text", "What you do or say")
        sent = f"/gm {text}" if choice == MASTER and not text.startswith("/") else text
        played = await _play(visit, sent, choice, narrate=bool(command) or not form.flag("wait"))
    except PageError as error:
        if visit.is_scripted or error.code == "UNAUTHENTICATED":
            raise
        return await _table(visit, choice, error.status, draft=draft, problems=error.messages)
    said = " ".join(filter(None, [*played["notes"], played["failure"]]))
    if played["pauses"]:
        return visit.go(visit.url("stories", story), said)
    if played["ranges"] and visit.viewer.keeps and text.lower().split()[0] == "/end":
        return visit.go(visit.url("stories", story, "summaries"), said)
    # Words that failed and made no turn, as when the narrator's token is quarantined, are still only a draft.
    is_unsaid = bool(played["failure"] and not played["turns"] and sent.lower() not in ("/swipe", "/continue"))
    retry = None if is_unsaid else "/swipe" if sent.lower() == "/swipe" else "/continue"
    answered = {"notes": played["notes"], "failure": played["failure"], "retry": retry}
    if visit.is_scripted:
        return JSONResponse(answered | {"isUnsaid": is_unsaid})
    kept = draft if command or is_unsaid else ""
    if said or kept:
        return await _table(visit, choice, draft=kept, **answered)
    return visit.go(f"{visit.url('play', story, character=choice)}#foot")


async def _editable(visit: Visit, choice: str | None) -> Json:
    seat = await Seat.of(visit, choice)
    for turn in seat.table.get("turns", ()):
        if turn["id"] == visit.path["turn"]:
            if not seat.may_edit(turn):
                raise PageError("CONFLICT", "This turn is fixed, or is no longer yours to change.")
            return dict(turn)
    raise missing("turn")


@pages.get("/{id}/turns/{turn}")
async def edit_form(visit: Visit) -> Response:
    return await visit.page("play/edit.html", turn=await _editable(visit, visit.query.text("character")))


@pages.post("/{id}/turns/{turn}", needs="viewer")
async def edit(visit: Visit) -> Response:
    form = await visit.form()
    text, choice = form.required("text", "The text"), form.text("character")
    if visit.viewer.keeps:
        await visit.write(_EDIT, turn=visit.path["turn"], text=text)
    else:
        await _editable(visit, choice)
        await _play(visit, f"/edit {text}", choice)
    return visit.go(f"{visit.url('play', visit.path['id'], character=choice)}#foot", "The turn is reworded.")
