"""Commits, what each changed, and undoing them."""

from starlette.responses import Response

from api.console.confirming import confirmation
from api.console.fields import whole_in
from api.console.lenses import in_universe
from api.console.problems import missing
from api.console.routing import Pages
from api.console.selections import EFFECT
from api.console.visits import ERRORS, PAGE, Visit

pages = Pages("/u/{universe}/history")

_ABOUT = "number message author createdAt"
_COMMITS = in_universe(
    f"""head commits(first: 30, after: $after) {{ {PAGE} nodes {{ {_ABOUT} effects(first: 0) {{ totalCount }} }} }}""",
    "$after: String",
)
_EFFECTS = f"{{ {PAGE} nodes {{ {EFFECT} }} }}"
_COMMIT = in_universe(
    f"""head commit(number: $number) {{ {_ABOUT} review {{ id }} }}""",
    "$number: Int!",
)
_DIFF = in_universe(
    f"head diff(from: $since, to: $until, entity: $entity, first: 100, after: $after) {_EFFECTS}",
    "$since: Int!, $until: Int, $entity: Mention, $after: String",
)
_PREPARED = f"{{ review {{ id }} {ERRORS} }}"
_REVERT = f"""mutation($universe: String!, $number: Int!) {{
    revertPrepare(universe: $universe, commit: $number) {_PREPARED} }}"""
_ROLLBACK = f"""mutation($universe: String!, $number: Int!) {{
    rollbackPrepare(universe: $universe, toCommit: $number) {_PREPARED} }}"""


@pages.get("", needs="keeper")
async def commits(visit: Visit) -> Response:
    return await visit.page("history/list.html", **await visit.universe(_COMMITS, after=visit.query.text("after")))


async def _between(visit: Visit, since: int, until: int | None, **values: object) -> Response:
    asked = {name: visit.query.text(name) for name in ("entity", "after")}
    found = await visit.universe(_DIFF, since=since, until=until, **asked)
    return await visit.page(
        "history/diff.html", since=since, until=until, head=found["head"], effects=found["diff"], **values
    )


@pages.get("/compare", needs="keeper")
async def compare(visit: Visit) -> Response:
    return await _between(visit, visit.query.whole("from") or 0, visit.query.whole("to"), commit=None)


@pages.get("/{number}", needs="keeper")
async def one_commit(visit: Visit) -> Response:
    number = whole_in(visit.path["number"])
    if (commit := (await visit.universe(_COMMIT, number=number))["commit"]) is None:
        raise missing("commit")
    return await _between(visit, number - 1, number, commit=commit)


async def _undo(visit: Visit, mutation: str) -> Response:
    prepared = await visit.write(mutation, number=whole_in(visit.path["number"]))
    return await confirmation(visit, prepared["review"]["id"], visit.url("history"))


@pages.post("/{number}/revert")
async def revert(visit: Visit) -> Response:
    return await _undo(visit, _REVERT)


@pages.post("/{number}/rollback")
async def roll_back(visit: Visit) -> Response:
    return await _undo(visit, _ROLLBACK)
