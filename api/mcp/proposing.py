"""Tools that open and read reviews. None commits. Their docstrings are what an assistant is told of them."""

from typing import Annotated, Literal

from pydantic import Field

from api.mcp.callers import ERRORS, Call, InUniverse, caller_of, refused
from api.mcp.changes import Proposal
from api.mcp.lines import Json, entry, left_out, result
from graph.errors import quoted
from nlp.prompts.quoting import in_quotes

MOST_CHANGES = 50
_MOST_PROBLEMS, _LONGEST_LINE = 2, 300

_ABOUT = "id title status author commits"
_CHANGES = f"""changes(first: {MOST_CHANGES}, after: $after) {{ totalCount pageInfo {{ hasNextPage endCursor }}
    nodes {{ position status summary effectCount rejectionReason problems {{ code message }} }} }}"""
_OPEN = f"""mutation($universe: String!, $title: String!, $changes: [ChangeInput!]!, $after: String) {{
    reviewOpen(universe: $universe, title: $title, changes: $changes) {{
        review {{ {_ABOUT} {_CHANGES} }} {ERRORS} }} }}"""
_REVIEW = f"query($id: ID!, $after: String) {{ review(id: $id) {{ {_ABOUT} {_CHANGES} }} }}"
_REVIEWS = f"""query($universe: String!, $status: ReviewStatus) {{ universe(ref: $universe) {{
    reviews(status: $status, first: 20) {{
        totalCount nodes {{ {_ABOUT} changes(first: 1) {{ totalCount }} }} }} }} }}"""


async def propose(
    call: Call,
    title: Annotated[str, Field(description="For the keeper who will review it.")],
    changes: Annotated[list[Proposal], Field(min_length=1, max_length=MOST_CHANGES)],
    universe: InUniverse = None,
) -> str:
    """Open a review of changes to canon, and see each change's problems. Only a keeper can commit it.

    Give entities by name or id. Each change sees those before it. What the engine ruled in play is proposed already.
    """
    caller = await caller_of(call)
    opened = await caller.write(_OPEN, universe, title=title, changes=[each.as_input() for each in changes])
    return _review(opened["review"], "Canon is unchanged until a keeper commits this review.")


async def read_reviews(
    call: Call,
    review: Annotated[str | None, Field(description="A review's id, to see its changes.")] = None,
    status: Annotated[Literal["open", "committed", "discarded"] | None, Field(description="For the list.")] = None,
    after: Annotated[str | None, Field(description="For the next page of changes, as the last one says.")] = None,
    universe: InUniverse = None,
) -> str:
    """List your newest reviews, or see what became of each change in one. A keeper gets everyone's."""
    caller = await caller_of(call)
    if review:
        if found := (await caller.send(_REVIEW, id=review, after=after))["review"]:
            return _review(found)
        raise refused("NOT_FOUND", f"You have no review with the id {quoted(review)}.")
    page = (await caller.read(_REVIEWS, universe, status=status and status.upper()))["reviews"]
    return result([*map(_review_line, page["nodes"]), *left_out(page)] or ["There are no such reviews."])


def _review_line(review: Json) -> str:
    labels = [
        review["id"],
        review["status"].lower(),
        f"by {in_quotes(review['author'])}",
        f"changes: {review['changes']['totalCount']:,}",
        *(f"commit {each}" for each in review["commits"][-5:]),
    ]
    return entry(labels, review["title"])


def _review(review: Json, *notes: str) -> str:
    page, lines = review["changes"]["pageInfo"], [_review_line(review), *notes]
    if page["hasNextPage"]:
        lines.append(f'It has more changes. For those, give after="{page["endCursor"]}".')
    lines += ["", "# Changes"]
    for change in review["changes"]["nodes"]:
        is_idle = change["status"] == "OPEN" and not (change["effectCount"] or change["problems"])
        labels = [str(change["position"] + 1), change["status"].lower(), "canon already says it" * is_idle]
        remarks = [(f"problem: {each['code']}", each["message"]) for each in change["problems"][:_MOST_PROBLEMS]]
        remarks += [("reason", change["rejectionReason"])] * bool(change["rejectionReason"])
        lines.append(entry(labels, change["summary"], _LONGEST_LINE))
        lines += [f"  {entry([label], words, _LONGEST_LINE)}" for label, words in remarks]
    return result(lines, 48_000)
