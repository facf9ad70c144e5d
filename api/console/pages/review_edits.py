"""Editing a proposed change, and choosing whom a mention in it means."""

from starlette.responses import Response

from api.console import queues
from api.console.change_forms import edited, fields_of, sort_of, with_value
from api.console.fields import Fields, whole_in
from api.console.guards import local_path
from api.console.problems import PageError, missing
from api.console.routing import Pages
from api.console.selections import EVIDENCE
from api.console.visits import ERRORS, Json, Visit

pages = Pages("/u/{universe}/reviews/{id}/changes/{position}")

_CHANGE = f"""queue {{ changes(where: $where, first: 1) {{ nodes {{ named {{ id name }} doubt {{ path }}
    change {{ id position summary input problems {{ message }} evidence {{ {EVIDENCE} }} }} }} }} }}"""
_EDIT = f"""mutation($review: ID!, $change: ID!, $input: ChangeInput!) {{
    reviewEdit(review: $review, change: $change, input: $input) {{ {ERRORS} }} }}"""


async def _queued(visit: Visit) -> Json:
    where = {"positions": [whole_in(visit.path["position"])], "standings": queues.OPEN}
    found = (await queues.read(visit, _CHANGE, "$where: QueueFilter", where=where))["queue"]["changes"]["nodes"]
    if not (found and found[0]["change"]["input"]):
        raise missing("open change")
    return {**found[0], "names": {each["id"]: each["name"] for each in found[0]["named"]}}


async def _save(visit: Visit, form: Fields, change: Json, given: Json) -> Response:
    await visit.write(_EDIT, review=visit.path["id"], change=change["id"], input=given)
    back = local_path(form.text("back"), visit.url("reviews", visit.path["id"]))
    return visit.go(f"{back}#change-{change['position']}")


@pages.get("", needs="keeper")
async def edit_form(visit: Visit) -> Response:
    queued = await _queued(visit)
    change = queued["change"]
    return await visit.page(
        "reviews/edit.html",
        change=change,
        sort=sort_of(change["input"]),
        controls=fields_of(change["input"], queued["names"]),
        doubted=queued["doubt"]["path"] if queued["doubt"] else [],
    )


@pages.post("")
async def edit(visit: Visit) -> Response:
    queued, form = await _queued(visit), await visit.form()
    return await _save(visit, form, queued["change"], edited(queued["change"]["input"], queued["names"], form))


@pages.post("/bind")
async def bind(visit: Visit) -> Response:
    queued, form = await _queued(visit), await visit.form()
    if queued["doubt"] is None:
        raise PageError("CONFLICT", "No name in this change is in doubt any more. Load the page again.")
    given = with_value(queued["change"]["input"], queued["doubt"]["path"], form.required("entity", "The choice"))
    return await _save(visit, form, queued["change"], given)
