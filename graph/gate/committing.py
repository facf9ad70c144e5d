"""The three ways to commit: a reviewer's decision, automatic acceptance, and a keeper's quick write."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.mentions import read_scene
from graph.canon.resolver import NO_SCENE
from graph.contradictions.raising import raised_by
from graph.errors import ErrorCode, Problem, RefusedError, refusal
from graph.gate.consequences import consequences_of, discard_consequences, stage_consequences
from graph.gate.docket import Docket, check_size, require_present, require_review, with_docket
from graph.gate.draft import Draft
from graph.gate.models import Change, ChangeStatus, Commit, Review, ReviewStatus
from graph.gate.planning import Outcome, plan
from graph.gate.proposal import Author
from graph.gate.staleness import moved_on
from graph.gate.undoing import draft_undo
from graph.gate.writing import write_commit
from graph.history.commits import commits_by_number
from graph.ids import digest
from graph.inputs import Input, Note, Title
from graph.store.database import Database, Store, Transaction
from graph.time.due import Due
from graph.time.reads import view_now
from graph.universes.lock import publish, under_lock
from graph.universes.models import Universe

_BY_RETRY_KEY = statement("queries/reviews/by_retry_key")
_MOST_PROBLEMS = 100


@dataclass(frozen=True)
class Receipt:
    """`commit` is None where nothing changed."""

    commit: Commit | None
    review: Review | None
    # Of each change to a declared value, even one that a bound left as it was.
    values: Sequence[Mapping[str, Any]] = ()
    due: Sequence[Due] = ()
    consequences: Review | None = None


class _QuickWrite(Input):
    message: Note
    idempotency_key: Title | None = None


def commit_review(
    store: Store,
    viewer: Viewer,
    review: str,
    only: Sequence[str] | None = None,
    reject: Sequence[Mapping[str, Any]] = (),
    expected_head: int | None = None,
) -> Receipt:
    """Commit `only` some changes, or else all that are not rejected: whole, or not at all."""
    viewer.must_keep("commit")

    def commit(transaction: Transaction, universe: Universe, docket: Docket) -> Receipt:
        docket.reject(reject)
        if docket.review.status == ReviewStatus.OPEN:
            docket.reject_marked(but=only or ())
        chosen = _chosen(docket, only)
        waiting = [change for change in chosen if change.status == ChangeStatus.OPEN]
        if (only or docket.review.status != ReviewStatus.OPEN) and not (waiting or docket.unsaved):
            return _retried(transaction, docket.review, [change.commit or 0 for change in chosen])
        docket.must_be_open()
        _check_head(universe, expected_head)
        if docket.review.undo_end is None:
            return commit_all(transaction, universe, docket, waiting, viewer)
        if len(waiting) < len(docket.changes):
            docket.must_be_divisible("only")
        return _conclude(
            transaction, universe, docket, draft_undo(transaction, universe, docket.review), waiting, viewer
        )

    found = require_review(store, viewer, review)
    return _published(store, found.universe, lambda: with_docket(store, viewer, found, commit))


def accept_review(store: Store, viewer: Viewer, review: str) -> Receipt:
    """Commit the changes that are sure and only add to canon, and leave the rest open for a person."""
    viewer.must_keep("commit")

    def accept(transaction: Transaction, universe: Universe, docket: Docket) -> Receipt:
        if docket.review.status == ReviewStatus.COMMITTED:
            return _retried(transaction, docket.review, docket.review.commits)
        docket.must_be_open()
        docket.must_be_divisible("review")
        if docket.review.is_reconciliation:
            return Receipt(None, docket.review)
        docket.review.is_sifted = True
        docket.reject_marked()
        stale = docket.stale(transaction, docket.open, universe.head)
        changes = [change for change, problem in zip(docket.open, stale, strict=True) if problem is None]
        while True:
            desk = docket.desk(transaction, universe.head)
            planned = list(
                zip(
                    changes,
                    plan(desk, [docket.proposal(each) for each in changes], cautious=True),
                    strict=True,
                )
            )
            # A cycle shows only at the end, with its change already in the draft, so plan again without it.
            changes = [change for change, outcome in planned if not (outcome.is_drafted and outcome.preview.problems)]
            if len(changes) < len(planned):
                continue
            sure = [(change, outcome) for change, outcome in planned if not (outcome.held or outcome.preview.problems)]
            faults = raised_by(desk.draft, [(change, outcome.preview.effects) for change, outcome in sure]).faults
            if not (at_fault := {change.uid for its in faults.values() for change in its}):
                break
            changes = [change for change in changes if change.uid not in at_fault]
        for change, outcome in sure:
            docket.record(change, outcome)
        return _conclude(transaction, universe, docket, desk.draft, [change for change, _ in sure], viewer)

    found = require_review(store, viewer, review)
    return _published(store, found.universe, lambda: with_docket(store, viewer, found, accept))


def write_canon(
    store: Store,
    viewer: Viewer,
    ref: str,
    message: str,
    inputs: Sequence[Mapping[str, Any]],
    *,
    expected_head: int | None = None,
    idempotency_key: str | None = None,
    scene: Mapping[str, Any] | None = None,
) -> Receipt:
    """Open a review and commit it in one transaction. Its mentions are resolved under the lock."""
    viewer.must_keep("commit")
    universe, view = require_present(store, viewer, ref)
    check_size(store, inputs)
    given = _QuickWrite.read({"message": message, "idempotencyKey": idempotency_key})
    retry_key = given.idempotency_key and digest(given.idempotency_key)
    retry_changes = retry_key and digest(json.dumps([inputs, scene], sort_keys=True))

    def write(transaction: Transaction, locked: Universe) -> Receipt:
        for row in transaction.run(_BY_RETRY_KEY, universe=locked.uid, key=retry_key) if retry_key else ():
            earlier = Review.from_row(row["review"])
            if earlier.retry_changes != retry_changes:
                raise refusal(ErrorCode.CONFLICT, "This idempotency key was used for other changes.", "idempotencyKey")
            return _retried(transaction, earlier, earlier.commits)
        _check_head(locked, expected_head)
        setting = read_scene(transaction, view_now(transaction, locked.uid, locked.head), scene) if scene else NO_SCENE
        docket = Docket.new(viewer, Author.of(viewer), locked, given.message, inputs, setting)
        docket.found = view
        docket.review.retry_key, docket.review.retry_changes = retry_key, retry_changes
        return commit_all(transaction, locked, docket, docket.changes, viewer)

    return _published(store, universe.uid, lambda: under_lock(store, universe.uid, write))


def _chosen(docket: Docket, only: Sequence[str] | None) -> list[Change]:
    if only is None:
        return [change for change in docket.changes if change.status != ChangeStatus.REJECTED]
    chosen = {uid: docket.change(uid, "only", at) for at, uid in enumerate(only)}
    for at, uid in enumerate(only):
        if chosen[uid].status == ChangeStatus.REJECTED:
            raise refusal(ErrorCode.INVALID, "That change is rejected. Edit it to open it again.", "only", at)
    return sorted(chosen.values(), key=lambda change: change.position)


def _check_head(universe: Universe, expected: int | None) -> None:
    if expected is not None and expected != universe.head:
        raise RefusedError([moved_on(expected, universe.head).under("expectedHead")])


def _retried(database: Database, review: Review, numbers: Sequence[int]) -> Receipt:
    (commit,) = commits_by_number(database, [(review.universe, max(numbers, default=0))])
    return Receipt(commit, review, consequences=consequences_of(database, commit))


def commit_all(
    transaction: Transaction, universe: Universe, docket: Docket, changes: Sequence[Change], viewer: Viewer
) -> Receipt:
    is_as_staged = not docket.unsaved and len(changes) == len(docket.changes)
    if docket.ready and is_as_staged and docket.ready.view == docket.view(transaction, universe.head):
        docket.ready.read_from(transaction)
        return _conclude(transaction, universe, docket, docket.ready, changes, viewer)
    _refuse(
        changes,
        [[problem] if problem else [] for problem in docket.stale(transaction, changes, universe.head)],
    )
    desk = docket.desk(transaction, universe.head)
    outcomes: list[Outcome] = plan(desk, [docket.proposal(change) for change in changes])
    _refuse(changes, [outcome.preview.problems for outcome in outcomes])
    if docket.review.number is None and not (docket.review.retry_key or desk.draft.effects()):
        # A quick write that changes nothing leaves no review either.
        return Receipt(None, None, [each.preview.receipt for each in outcomes if each.preview.receipt])
    for change, outcome in zip(changes, outcomes, strict=True):
        docket.record(change, outcome)
    return _conclude(transaction, universe, docket, desk.draft, changes, viewer)


def _refuse(changes: Sequence[Change], problems: Sequence[Sequence[Problem]]) -> None:
    found = [
        each.under("changes", change.position) for change, its in zip(changes, problems, strict=True) for each in its
    ]
    if found:
        raise RefusedError(found[:_MOST_PROBLEMS])


def _conclude(
    transaction: Transaction,
    universe: Universe,
    docket: Docket,
    draft: Draft,
    changes: Sequence[Change],
    viewer: Viewer,
) -> Receipt:
    effects = draft.effects()
    commit = write_commit(transaction, draft, effects, docket.review, viewer.name)
    docket.note_commit(transaction, changes, commit.number if commit else None)
    docket.settle(transaction, commit.number if commit else universe.head)
    docket.save(transaction, universe)
    values = [change.preview["receipt"] for change in changes if "receipt" in change.preview]
    if commit and docket.review.undo_end is not None:
        discard_consequences(transaction, universe, docket.review)
    if commit is None or docket.review.undo_end is not None:
        return Receipt(commit, docket.review, values)
    return Receipt(commit, docket.review, values, *stage_consequences(transaction, viewer, universe, draft, effects))


def _published(store: Store, universe: str, commit: Callable[[], Receipt]) -> Receipt:
    with store.queue(universe):
        receipt = commit()
        if receipt.commit:
            publish(store, universe)
    return receipt
