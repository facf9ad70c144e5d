"""A review and its changes in hand, while they are staged, decided and saved."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, TypeVar

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.records import Authority
from graph.canon.resolver import Scene
from graph.canon.view import View
from graph.errors import ErrorCode, Problem, quoted, refusal
from graph.gate.draft import Draft
from graph.gate.models import RULING, Change, ChangeStatus, Mark, Review, ReviewStatus
from graph.gate.planning import Outcome, plan
from graph.gate.preview import problems_of
from graph.gate.proposal import Author, Proposal
from graph.gate.readiness import take_ready
from graph.gate.review_reads import find_reviews
from graph.gate.staleness import stale_problems
from graph.gate.step import Desk
from graph.ids import derived_id, new_id
from graph.inputs import Input, Note
from graph.store.database import BATCH, Database, Store, Transaction
from graph.time import reads
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import find_presents, require_universe

T = TypeVar("T")

_ALL_CHANGES = statement("queries/reviews/all_changes")
_SAVE = statement("queries/reviews/save")
_NOTE_COMMIT = statement("queries/reviews/note_commit")


class _Rejection(Input):
    change: str
    reason: Note | None = None


@dataclass
class Docket:
    review: Review
    changes: list[Change]
    unsaved: dict[str, Change] = field(default_factory=dict)
    # The keeper's view as it came with the universe, which saves reading the clock again.
    found: View | None = None
    # What all the changes do, as they are stored, if that is still at hand from staging them.
    ready: Draft | None = None

    @classmethod
    def new(
        cls,
        viewer: Viewer,
        author: Author,
        universe: Universe,
        title: str,
        inputs: Sequence[Mapping[str, Any] | None],
        scene: Scene,
    ) -> "Docket":
        review = Review(
            uid=new_id("rev"),
            universe=universe.uid,
            title=title,
            created_at=datetime.now(UTC),
            proposer=viewer.token,
            author=author.name,
            authority=author.authority,
            channel=scene.channel,
            protagonist=scene.protagonist,
            at_hand=list(scene.at_hand),
        )
        changes = [
            Change(uid=new_id("chg"), review=review.uid, position=position, input=raw, basis=universe.head)
            for position, raw in enumerate(inputs)
        ]
        return cls(review, changes, {change.uid: change for change in changes})

    @property
    def open(self) -> list[Change]:
        return [change for change in self.changes if change.status == ChangeStatus.OPEN]

    @cached_property
    def _by_id(self) -> dict[str, Change]:
        return {change.uid: change for change in self.changes}

    def change(self, uid: str, *path: str | int) -> Change:
        if uid not in self._by_id:
            raise refusal(ErrorCode.NOT_FOUND, f"This review has no change with the id {quoted(uid)}.", *path)
        return self._by_id[uid]

    def must_be_open(self) -> None:
        if self.review.status != ReviewStatus.OPEN:
            raise refusal(ErrorCode.CONFLICT, f"This review was {self.review.status.lower()}.", "review")

    def must_be_divisible(self, *path: str) -> None:
        if self.review.undo_end is not None:
            raise refusal(ErrorCode.INVALID, "A revert or a rollback is committed whole, or discarded.", *path)

    def proposal(self, change: Change, stale: Problem | None = None) -> Proposal:
        author = Author(self.review.author, Authority(self.review.authority))
        blocked: Sequence[Problem] = [stale] if stale else []
        if change.edited_by:
            # An edit that drops the evidence rests on the keeper's own word.
            author = author if _cites(change.input) else Author(change.edited_by, Authority.GM)
        elif change.as_proposed:
            # A mention that failed in the proposer's view must not come to mean a secret of the keeper's.
            blocked = blocked or problems_of(change.as_proposed["preview"])
        is_ruling = (change.finding or "").startswith(RULING)
        return Proposal(change.uid, change.input, author, change.pins or {}, tuple(blocked), is_ruling)

    def desk(self, database: Database, head: int, repin: bool = False) -> Desk:
        made = ((each.uid, (each.input or {}).get("createEntity")) for each in self.changes)
        unmade = {derived_id("ent", uid): str(body.get("name")) for uid, body in made if isinstance(body, Mapping)}
        return Desk(Draft(database, self.view(database, head)), self.review.scene, repin, unmade=unmade)

    def view(self, database: Database, head: int) -> View:
        if self.found is None or self.found.head != head or self.found.clock.is_running:
            return reads.view_now(database, self.review.universe, head)
        return replace(self.found, clock=replace(self.found.clock, wall=reads.wall_time()))

    def stale(self, database: Database, changes: Sequence[Change], head: int) -> list[Problem | None]:
        return stale_problems(database, [(self.review, change, head) for change in changes])

    def stage(self, database: Database, head: int, repin: bool = False) -> Desk:
        """Plan the open changes again, so that each shows what it would now do. Stale ones stay as they are."""
        changes = self.open
        stale = self.stale(database, changes, head)
        proposals = [self.proposal(*pair) for pair in zip(changes, stale, strict=True)]
        desk = self.desk(database, head, repin)
        for change, problem, outcome in zip(changes, stale, plan(desk, proposals), strict=True):
            if problem is None:
                self.record(change, outcome)
        return desk

    def record(self, change: Change, outcome: Outcome) -> None:
        self.review.has_refusals |= any(each.code is ErrorCode.NOT_OWNER for each in outcome.preview.problems)
        self.update(
            change,
            pins=dict(outcome.pins),
            touches=sorted(outcome.touches),
            preview=outcome.preview.to_json(),
        )

    def update(self, change: Change, **values: Any) -> None:
        if any(getattr(change, name) != value for name, value in values.items()):
            change.__dict__.update(values)
            self.unsaved[change.uid] = change

    def note_commit(self, transaction: Transaction, changes: Sequence[Change], commit: int | None) -> None:
        """Those that are otherwise as they were stored need not be saved whole."""
        for change in changes:
            change.status, change.commit, change.mark, change.mark_reason = ChangeStatus.COMMITTED, commit, None, None
        unaltered = [change.position for change in changes if change.uid not in self.unsaved]
        transaction.run_batched(_NOTE_COMMIT, unaltered, review=self.review.uid, commit=commit)
        if commit:
            self.review.commits = [*self.review.commits, commit]

    def reject(self, rejections: Iterable[Mapping[str, Any]]) -> None:
        for at, raw in enumerate(rejections):
            self.must_be_divisible("reject")
            rejection = _Rejection.read({**raw, "reason": raw.get("reason") or None}, "reject", str(at))
            change = self.change(rejection.change, "reject", at, "change")
            if change.status == ChangeStatus.COMMITTED:
                raise refusal(ErrorCode.CONFLICT, "That change is already committed.", "reject", at, "change")
            self.update(change, status=ChangeStatus.REJECTED, reason=rejection.reason or change.reason)

    def reject_marked(self, but: Iterable[str] = ()) -> None:
        """No way of committing takes what a keeper has marked to reject, unless it names that change."""
        spared = set(but)
        marked = [each for each in self.open if each.mark == Mark.REJECT and each.uid not in spared]
        self.reject({"change": each.uid, "reason": each.mark_reason} for each in marked)

    def settle(self, database: Database, head: int) -> None:
        """After a decision: close the review if nothing is left open, or else show what the rest would now do."""
        if self.open:
            self.stage(database, head)
        elif self.changes and all(change.status == ChangeStatus.REJECTED for change in self.changes):
            self.review.status = ReviewStatus.DISCARDED
        else:
            self.review.status = ReviewStatus.COMMITTED

    def save(self, transaction: Transaction, universe: Universe) -> None:
        for change in self.unsaved.values():
            if change.status != ChangeStatus.OPEN:
                change.mark = change.mark_reason = None
        self.review.updated_at = datetime.now(UTC)
        self.review.serial = universe.serial
        self.review.number = self.review.number or universe.serial
        changes, review = list(self.unsaved.values()), self.review.to_row()
        for start in range(0, len(changes) or 1, BATCH):
            transaction.run(_SAVE, review=review, rows=[change.to_row() for change in changes[start : start + BATCH]])


def check_size(store: Store, inputs: Sequence[object]) -> None:
    if len(inputs) > (most := store.settings.max_review_changes):
        message = f"There are {len(inputs):,} changes; a review holds {most:,} (CANONRY_MAX_REVIEW_CHANGES)."
        raise refusal(ErrorCode.TOO_LARGE, message, "changes")


def require_present(store: Store, viewer: Viewer, ref: str) -> tuple[Universe, View | None]:
    """A universe and the keeper's view of it, in one round trip."""
    return find_presents(store, [(viewer, ref)])[0] or (require_universe(store, viewer, ref), None)


def require_review(database: Database, viewer: Viewer, uid: str) -> Review:
    (review,) = find_reviews(database, [(viewer, uid)])
    if review is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No review has the id {quoted(uid)}.", "review")
    return review


def docket_of(database: Database, review: Review) -> Docket:
    return Docket(review, [Change.from_row(row["change"]) for row in database.run(_ALL_CHANGES, review=review.uid)])


def with_docket(store: Store, viewer: Viewer, review: Review, work: Callable[[Transaction, Universe, Docket], T]) -> T:
    """Do the work under the lock, on the review as it then stands."""

    def locked(transaction: Transaction, universe: Universe) -> T:
        current = require_review(transaction, viewer, review.uid)
        ready = take_ready(current, universe)
        docket = Docket(current, ready.changes, ready=ready.draft) if ready else docket_of(transaction, current)
        return work(transaction, universe, docket)

    return under_lock(store, review.universe, locked)


def _cites(value: object) -> bool:
    return isinstance(value, Mapping) and (bool(value.get("evidence")) or any(map(_cites, value.values())))
