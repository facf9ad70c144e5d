"""Writes to canon, and says what came of it."""

from starlette.responses import Response

from api.console.fields import Fields
from api.console.visits import ERRORS, Json, Visit
from api.console.wording import counted, shortened

OUTCOME = f"commit {{ number }} due {{ title }} consequences {{ id }} {ERRORS}"
_WRITE = f"""mutation($universe: String!, $message: String!, $changes: [ChangeInput!]!) {{
    canonWrite(universe: $universe, message: $message, changes: $changes) {{ {OUTCOME} }} }}"""


async def commit(visit: Visit, back: str, message: str, *changes: Json) -> Response:
    return visit.go(back, await _written(visit, message, changes))


async def write_and_go_back(visit: Visit, form: Fields, message: str, *changes: Json) -> Response:
    return visit.go_back(form, visit.url(), await _written(visit, message, changes))


async def _written(visit: Visit, message: str, changes: tuple[Json, ...]) -> str:
    return notice_of(await visit.write(_WRITE, message=shortened(message), changes=list(changes)))


def notice_of(outcome: Json) -> str:
    if not outcome["commit"]:
        return "Canon was already so. Nothing changed."
    due = f" {counted(len(outcome['due']), 'thing')} fell due." if outcome["due"] else ""
    staged = " The consequences await your review." if outcome["consequences"] else ""
    return f"Saved as commit {outcome['commit']['number']}.{due}{staged}"
