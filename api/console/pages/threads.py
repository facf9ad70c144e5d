"""A story's threads, and whether its players have room to choose."""

from starlette.responses import Response

from api.console.advice import GROUNDS, advice_page, story_meant
from api.console.fields import Fields
from api.console.lenses import in_universe
from api.console.problems import PageError
from api.console.routing import Pages
from api.console.visits import ERRORS, Json, Visit

pages = Pages("/u/{universe}/copilot")

_SHOWN = 24
_KINDS = ("PROMISE", "QUESTION", "HOOK", "QUEST", "FORESHADOWING", "AIM")
_MARKED = {"OPEN": "Reopened.", "RESOLVED": "Resolved.", "DISMISSED": "Dismissed."}
_THREAD = f"""id kind status title text note horizon shared weight reason critical reminder
    entities {{ id name kind }} looksResolved {{ text }} {GROUNDS}"""
_THREADS = in_universe(
    f"""story(ref: $story) {{
        threads(status: $status, critical: $critical, first: {_SHOWN}, skip: $skip, connection: $connection) {{
            totalCount turnsUnread problem nodes {{ {_THREAD} }} }} }}""",
    "$story: String!, $status: ThreadStatus!, $critical: Boolean!, $skip: Int!, $connection: String",
)
_AGENCY = in_universe(
    f"""story(ref: $story) {{ agency(connection: $connection) {{ sceneCount turnCount problem
        findings {{ risk level reason suggestion {GROUNDS} }}
        aims {{ text origin state character {{ id name kind }} {GROUNDS} }} }} }}""",
    "$story: String!, $connection: String",
)
_ADD = f"""mutation($universe: String!, $story: String!, $input: ThreadAddInput!) {{
    threadAdd(universe: $universe, story: $story, input: $input) {{ {ERRORS} }} }}"""
_EDIT = f"""mutation($universe: String!, $story: String!, $thread: String!, $input: ThreadEditInput!) {{
    threadEdit(universe: $universe, story: $story, thread: $thread, input: $input) {{ {ERRORS} }} }}"""
_MARK = f"""mutation($universe: String!, $story: String!, $thread: String!, $status: ThreadStatus!) {{
    threadMark(universe: $universe, story: $story, thread: $thread, status: $status) {{ {ERRORS} }} }}"""


@pages.get("/threads", needs="keeper")
@pages.post("/threads")
async def threads(visit: Visit) -> Response:
    story, skip = await story_meant(visit), max(visit.query.whole("skip") or 0, 0)
    shown = visit.query.choice("show", "CRITICAL", "RESOLVED", "DISMISSED")
    wanted = {"status": shown if shown in _MARKED else "OPEN", "critical": shown == "CRITICAL", "skip": skip}
    found = await _read(visit, _THREADS, story, **wanted)
    return await advice_page(visit, "copilot/threads.html", story, tab="threads", skip=skip, **found)


@pages.get("/agency", needs="keeper")
@pages.post("/agency")
async def agency(visit: Visit) -> Response:
    story = await story_meant(visit)
    return await advice_page(visit, "copilot/agency.html", story, tab="agency", **await _read(visit, _AGENCY, story))


@pages.post("/threads/add")
async def add(visit: Visit) -> Response:
    form = await visit.form()
    given = _traits(form) | {"entities": form.texts("entity")}
    await visit.write(_ADD, story=form.required("story", "The story"), input=given)
    return _back(visit, form, "Entered.")


@pages.post("/threads/edit")
async def edit(visit: Visit) -> Response:
    form = await visit.form()
    await visit.write(_EDIT, **_which(form), input=_traits(form) | {"note": form.text("note")})
    return _back(visit, form, "Saved.")


@pages.post("/threads/mark")
async def mark(visit: Visit) -> Response:
    form = await visit.form()
    if (status := form.choice("status", *_MARKED)) is None:
        raise PageError("INVALID", "The status is missing.")
    await visit.write(_MARK, **_which(form), status=status)
    return _back(visit, form, _MARKED[status])


async def _read(visit: Visit, query: str, story: Json | None, **variables: object) -> Json:
    """A model is asked by a form, and never by a link, since each wording is paid for."""
    if story is None:
        return {}
    connection = (await visit.form()).text("connection") if visit.request.method == "POST" else None
    return dict((await visit.universe(query, story=story["id"], connection=connection, **variables))["story"])


def _which(form: Fields) -> Json:
    return {"story": form.required("story", "The story"), "thread": form.required("thread", "The thread")}


def _traits(form: Fields) -> Json:
    chosen = {"kind": form.choice("kind", *_KINDS), "weight": form.whole("weight")}
    return {name: each for name, each in chosen.items() if each is not None} | {
        "title": form.required("title", "The title"),
        "text": form.text("text"),
        "horizon": form.choice("horizon", "IMMEDIATE", "NEAR", "LONG_TERM"),
        "shared": form.flag("shared"),
    }


def _back(visit: Visit, form: Fields, notice: str) -> Response:
    tab = "agency" if form.text("kind") == "AIM" else "threads"
    return visit.go_back(form, visit.url("copilot", tab, story=form.text("story")), notice)
