"""Search, as one types and in full, and asking."""

import re

from starlette.responses import Response

from api.console.lenses import in_canon
from api.console.routing import Pages
from api.console.selections import CLAIM, ENTITY
from api.console.visits import Json, Visit

pages = Pages("/u/{universe}/search")

_TARGETS = ("ENTITIES", "CLAIMS", "PASSAGES", "TURNS")
_WHERE = f"""entity {{ {ENTITY} }} claim {{ {CLAIM} }} passage {{ id locator source {{ id title }} }}
    turn {{ id locator scene {{ id title }} }}"""
_SEARCH = in_canon(
    f"""search(text: $text, in: $targets, status: $status, prefix: $prefix, first: $first) {{ {_WHERE}
        snippet(length: $length) {{ parts {{ text isMatch }} cutBefore cutAfter }} }}""",
    "$text: String!, $targets: [SearchTarget!], $status: [ClaimStatus!] = [CURRENT], "
    "$prefix: Boolean, $first: Int, $length: Int",
)
_ASK = in_canon(
    f"""ask(question: $text, connection: $connection) {{ verdict text notes writtenBy totalCount
        candidates {{ {ENTITY} }} entities {{ {ENTITY} }} sentences {{ text citations {{ text {_WHERE} }} }} }}""",
    "$text: String!, $connection: String",
)
_QUESTION = re.compile(r"(?:who|whom|whose|what|where|when|which|why|how|is|are|was|were|does|did|do)\s|.*[?？]$", re.I)


async def _answer(visit: Visit, text: str, connection: str | None = None) -> Json:
    return dict((await visit.canon(_ASK, text=text, connection=connection))["ask"])


@pages.get("")
async def search(visit: Visit) -> Response:
    text, target = visit.query.text("q"), visit.query.choice("in", *_TARGETS)
    if text is None:
        return await visit.page("search/page.html", text="", hits=[], answer=None)
    status = ["CURRENT", "PAST", "FUTURE", "RETCONNED"] if visit.query.flag("past") else ["CURRENT"]
    asked = {"text": text, "targets": target and [target], "status": status, "first": 40, "length": 260}
    hits = (await visit.canon(_SEARCH, **asked))["search"]
    answer = await _answer(visit, text) if _QUESTION.match(text) else None
    models = await visit.models() if answer else []
    return await visit.page("search/page.html", text=text, hits=hits, answer=answer, models=models)


@pages.get("/suggestions")
async def suggestions(visit: Visit) -> Response:
    text = visit.query.text("q")
    hits = (await visit.canon(_SEARCH, text=text, prefix=True, first=7, length=90))["search"] if text else []
    return await visit.part("search/suggestions.html", text=text, hits=hits)


@pages.post("/ask")
async def ask_a_model(visit: Visit) -> Response:
    """A form, and not a link, since each answer is paid for."""
    form = await visit.form()
    text = form.required("q", "The question")
    answer = await _answer(visit, text, form.required("connection", "The model"))
    return await visit.page("search/written.html", text=text, answer=answer)
