"""Shows what a small review would do, and asks before it is committed."""

from starlette.responses import Response

from api.console.lenses import in_universe
from api.console.problems import PageError, missing
from api.console.selections import CLAIM, EFFECT
from api.console.visits import ERRORS, Json, Visit
from api.console.wording import shortened

_MOST_CHANGES = 30
_REVIEW = in_universe(
    f"""review(id: $review) {{ id title status contradictions(first: 10) {{ totalCount nodes {{ message }} }}
        changes(first: {_MOST_CHANGES}, status: OPEN) {{ totalCount nodes {{ summary effectCount
            problems {{ code message }} effects {{ {EFFECT} }} affects {{ {CLAIM} }} told {{ id name }}
            outdates {{ kind id text }} }} }} }}""",
    "$review: ID!",
)
_OPEN = f"""mutation($universe: String!, $title: String!, $changes: [ChangeInput!]!) {{
    reviewOpen(universe: $universe, title: $title, changes: $changes) {{ review {{ id }} {ERRORS} }} }}"""
DISCARD = f"mutation($review: ID!) {{ reviewDiscard(review: $review) {{ {ERRORS} }} }}"


async def propose(visit: Visit, title: str, back: str, *changes: Json) -> Response:
    opened = await visit.write(_OPEN, title=shortened(title), changes=list(changes))
    return await confirmation(visit, opened["review"]["id"], back)


async def confirmation(visit: Visit, review_id: str, back: str) -> Response:
    """The answer to a form that has just opened a review. One that could not be committed is not left open."""
    found = await read_review(visit, review_id)
    changes = found["review"]["changes"]
    problems = [problem for each in changes["nodes"] for problem in each["problems"]]
    is_idle = changes["totalCount"] <= _MOST_CHANGES and not any(each["effectCount"] for each in changes["nodes"])
    if problems or is_idle:
        await visit.write(DISCARD, review=review_id)
        raise PageError.of(problems or [{"message": "Canon is already so. There is nothing to commit."}])
    if visit.is_scripted:
        return await visit.page("reviews/confirm.html", back=back, **found)
    return visit.go(visit.url("reviews", review_id, "confirm", back=back))


async def read_review(visit: Visit, review_id: str) -> Json:
    found = await visit.universe(_REVIEW, review=review_id)
    if found["review"] is None:
        raise missing("review")
    return found
