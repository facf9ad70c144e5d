"""Accepting and rejecting changes, which only marks them, and committing or discarding what was decided."""

from starlette.responses import JSONResponse, Response

from api.console import queues
from api.console.committing import OUTCOME, notice_of
from api.console.confirming import DISCARD
from api.console.fields import whole_in
from api.console.problems import PageError
from api.console.routing import Pages
from api.console.visits import ERRORS, Visit
from api.console.wording import counted

pages = Pages("/u/{universe}/reviews/{id}")

_MARK = f"""mutation($review: ID!, $changes: [ID!]!, $mark: ChangeMark, $positions: [Int!]!) {{
    reviewMark(review: $review, changes: $changes, mark: $mark) {{ {ERRORS}
        review {{ queue {{ {queues.COUNTS} standings(positions: $positions) {{ position standing }} }} }} }} }}"""
_COMMIT = f"""mutation($review: ID!, $only: [ID!]) {{
    reviewCommit(review: $review, only: $only) {{ {OUTCOME} review {{ status }} }} }}"""
_REJECT = f"""mutation($review: ID!, $reject: [RejectInput!]!) {{
    reviewReject(review: $review, reject: $reject) {{ {ERRORS} review {{ status }} }} }}"""
_REFRESH = f"mutation($review: ID!) {{ reviewRefresh(review: $review) {{ {ERRORS} }} }}"
# In bulk, a decision passes over those that have been decided, and over what it cannot apply to.
_OPEN_TO = {"ACCEPT": ["READY"], "REJECT": ["READY", "BLOCKED"], "NONE": ["TO_COMMIT", "TO_REJECT"]}


@pages.post("/mark")
async def mark(visit: Visit) -> Response:
    """One change, or all that a filter finds. The script is told how those on its page now stand."""
    form = await visit.form()
    mark = form.choice("mark", *_OPEN_TO) or "NONE"
    if changes := form.texts("change"):
        await queues.read(visit, "")
    else:
        where = queues.filter_of(form)
        standings = [each for each in _OPEN_TO[mark] if each in where.get("standings", queues.OPEN)]
        changes = await queues.ids(visit, where | {"standings": standings})
    given = {"mark": None if mark == "NONE" else mark, "positions": [whole_in(each) for each in form.texts("shown")]}
    queue = (await visit.write(_MARK, review=visit.path["id"], changes=changes, **given))["review"]["queue"]
    if not visit.is_scripted:
        return visit.go(visit.url("reviews", visit.path["id"]))
    return JSONResponse({"counts": queues.counts_of(queue), "standings": queue["standings"]})


@pages.post("/commit")
async def commit(visit: Visit) -> Response:
    review = visit.path["id"]
    if (await queues.read(visit, "isUndo"))["isUndo"]:
        return visit.go(visit.url("history"), notice_of(await visit.write(_COMMIT, review=review)))
    if accepted := await queues.ids(visit, {"standings": ["TO_COMMIT"]}):
        outcome = await visit.write(_COMMIT, review=review, only=accepted)
        notice = notice_of(outcome)
    elif rejected := await queues.ids(visit, {"standings": ["TO_REJECT"]}):
        outcome = await visit.write(_REJECT, review=review, reject=[{"change": each} for each in rejected])
        notice = f"Rejected {counted(len(rejected), 'change')}."
    else:
        raise PageError("INVALID", "Accept or reject some changes first.")
    is_open = outcome["review"]["status"] == "OPEN"
    return visit.go(visit.url("reviews", review) if is_open else visit.url(), notice)


@pages.post("/refresh")
async def refresh(visit: Visit) -> Response:
    review = (await queues.read(visit, ""))["id"]
    await visit.write(_REFRESH, review=review)
    return visit.go(visit.url("reviews", review), "The open changes now stand against today's canon.")


@pages.post("/discard")
async def discard(visit: Visit) -> Response:
    await visit.write(DISCARD, review=(await queues.read(visit, ""))["id"])
    return visit.go(visit.url("reviews"), "The review is discarded.")
