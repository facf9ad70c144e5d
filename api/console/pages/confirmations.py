"""Committing or dropping a review whose consequences have been shown."""

from starlette.responses import Response

from api.console.committing import OUTCOME, notice_of
from api.console.confirming import DISCARD, read_review
from api.console.guards import local_path
from api.console.routing import Pages
from api.console.visits import Visit

pages = Pages()

_COMMIT = f"mutation($review: ID!) {{ reviewCommit(review: $review) {{ {OUTCOME} }} }}"


@pages.get("/reviews/{id}/confirm", needs="keeper")
async def confirm_page(visit: Visit) -> Response:
    found = await read_review(visit, visit.path["id"])
    return await visit.page("reviews/confirm.html", back=local_path(visit.query.text("back"), visit.url()), **found)


@pages.post("/reviews/{id}/confirm")
async def confirm(visit: Visit) -> Response:
    form, review = await visit.form(), visit.path["id"]
    # The mutations name no universe, and this address does.
    await read_review(visit, review)
    if form.flag("discard"):
        await visit.write(DISCARD, review=review)
        return visit.go_back(form, visit.url(), "Canon is unchanged.")
    return visit.go(local_path(form.text("then"), visit.url()), notice_of(await visit.write(_COMMIT, review=review)))
