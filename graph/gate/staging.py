"""Opening a review and working through it. Nothing here touches canon."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.canon.mentions import read_scene
from graph.canon.view import View
from graph.errors import ErrorCode, refusal
from graph.gate.docket import Docket, check_size, require_present, require_review, with_docket
from graph.gate.draft import Draft
from graph.gate.models import ChangeStatus, Mark, Review, ReviewStatus
from graph.gate.planning import plan
from graph.gate.proposal import Author
from graph.gate.readiness import keep_ready
from graph.gate.step import Desk
from graph.inputs import Input, Note
from graph.store.database import Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe


class _Titled(Input):
    title: Note


def open_review(
    store: Store,
    viewer: Viewer,
    ref: str,
    title: str,
    inputs: Sequence[Mapping[str, Any]],
    *,
    scene: Mapping[str, Any] | None = None,
    author: Author | None = None,
    source: str | None = None,
) -> Review:
    docket, desk = _staged(store, viewer, ref, title, inputs, scene, author)
    docket.review.source = source
    under_lock(store, docket.review.universe, docket.save)
    keep_ready(docket.review, docket.changes, desk)
    return docket.review


def stage_review(
    store: Store,
    viewer: Viewer,
    ref: str,
    title: str,
    inputs: Sequence[Mapping[str, Any]],
    *,
    scene: Mapping[str, Any] | None = None,
    author: Author | None = None,
    source: str | None = None,
) -> Docket:
    """Stage changes against the universe's head, and save nothing yet. Those with problems stay, marked.

    An import passes the `author` that its claims get, and the `source` that they come from.
    """
    docket, _ = _staged(store, viewer, ref, title, inputs, scene, author)
    docket.review.source = source
    return docket


def _staged(
    store: Store,
    viewer: Viewer,
    ref: str,
    title: str,
    inputs: Sequence[Mapping[str, Any]],
    scene: Mapping[str, Any] | None,
    author: Author | None,
) -> tuple[Docket, Desk]:
    universe, present = require_present(store, viewer, ref)
    check_size(store, inputs)
    if not inputs:
        raise refusal(ErrorCode.INVALID, "A review needs at least one change.", "changes")
    title = _Titled.read({"title": title}).title
    view = open_view(store, viewer, universe, now=present)
    docket = Docket.new(viewer, author or Author.of(viewer), universe, title, inputs, read_scene(store, view, scene))
    docket.found = present
    if not view.sees_all:
        _propose_in(store, docket, view)
    return docket, docket.stage(store, universe.head)


def _propose_in(store: Store, docket: Docket, view: View) -> None:
    """Resolve and judge the changes by what the proposer knows. That is all they are ever shown of them."""
    outcomes = plan(Desk(Draft(store, view), docket.review.scene), [docket.proposal(each) for each in docket.changes])
    for change, outcome in zip(docket.changes, outcomes, strict=True):
        docket.update(
            change,
            pins=dict(outcome.pins),
            as_proposed={"input": change.input, "preview": outcome.preview.to_json()},
        )


def edit_change(store: Store, viewer: Viewer, review: str, change: str, raw: Mapping[str, Any]) -> Review:
    """Put another change in one's place, staged afresh. A rejected one is open again."""
    viewer.must_keep("edit a change")

    def edit(transaction: Transaction, universe: Universe, docket: Docket) -> None:
        docket.must_be_divisible("change")
        edited = docket.change(change, "change")
        if edited.status == ChangeStatus.COMMITTED:
            raise refusal(ErrorCode.CONFLICT, "That change is already committed.", "change")
        reopened = {"status": ChangeStatus.OPEN, "reason": None, "edited_by": viewer.name}
        docket.update(edited, mark=None, mark_reason=None)
        docket.update(edited, input=raw, pins={}, basis=universe.head, **reopened)
        docket.stage(transaction, universe.head)

    return _revise(store, viewer, review, edit)


def refresh_review(store: Store, viewer: Viewer, review: str) -> Review:
    """Stage every open change against today's canon, so that none is stale and each shows what it would do."""
    viewer.must_keep("refresh a review")

    def refresh(transaction: Transaction, universe: Universe, docket: Docket) -> None:
        if docket.review.undo_end is not None:
            raise refusal(ErrorCode.INVALID, "A revert or a rollback cannot be refreshed. Prepare it again.", "review")
        for change, stale in zip(docket.open, docket.stale(transaction, docket.open, universe.head), strict=True):
            docket.update(change, basis=universe.head)
            if stale and change.mark == Mark.ACCEPT:
                # It will now do something other than what was accepted.
                docket.update(change, mark=None)
        docket.stage(transaction, universe.head, repin=True)

    return _revise(store, viewer, review, refresh)


def reject_changes(store: Store, viewer: Viewer, review: str, rejections: Sequence[Mapping[str, Any]]) -> Review:
    viewer.must_keep("reject changes")

    def reject(transaction: Transaction, universe: Universe, docket: Docket) -> None:
        docket.must_be_divisible("reject")
        docket.reject(rejections)
        docket.settle(transaction, universe.head)

    return _revise(store, viewer, review, reject)


def discard_review(store: Store, viewer: Viewer, review: str) -> Review:
    """Close a review and keep it. Anyone may withdraw their own."""
    found = require_review(store, viewer, review)
    if found.status == ReviewStatus.DISCARDED:
        return found

    def discard(transaction: Transaction, universe: Universe, docket: Docket) -> None:
        docket.review.status = ReviewStatus.DISCARDED

    return _revise(store, viewer, review, discard)


def _revise(store: Store, viewer: Viewer, review: str, work: Callable[[Transaction, Universe, Docket], None]) -> Review:
    def revise(transaction: Transaction, universe: Universe, docket: Docket) -> Review:
        docket.must_be_open()
        work(transaction, universe, docket)
        docket.save(transaction, universe)
        return docket.review

    return with_docket(store, viewer, require_review(store, viewer, review), revise)
