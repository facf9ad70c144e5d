"""A review as a keeper works through it: its changes by entity, and the marks that stand for decisions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.docket import Docket, require_review
from graph.gate.models import Change, ChangeStatus, Mark, Review
from graph.gate.outlines import Entry, Maker, Outline, outline_of
from graph.gate.review_reads import ViewedChange, viewed
from graph.inputs import Input, Note
from graph.paging import Page, Slice
from graph.store.database import Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe
from nlp.names import name_key

_MARKS = statement("queries/reviews/marks")
_MARK = statement("queries/reviews/mark")
_CHANGES_AT = statement("queries/reviews/changes_at")


class Standing(StrEnum):
    READY = "READY"
    BLOCKED = "BLOCKED"
    TO_COMMIT = "TO_COMMIT"
    TO_REJECT = "TO_REJECT"
    REJECTED = "REJECTED"
    COMMITTED = "COMMITTED"


_CLOSED = {Standing.REJECTED: ChangeStatus.REJECTED, Standing.COMMITTED: ChangeStatus.COMMITTED}


class _Reasoned(Input):
    reason: Note | None = None


@dataclass(frozen=True)
class Wanted:
    standings: Sequence[Standing] | None = None
    group: str | None = None
    name: str | None = None
    positions: Sequence[int] | None = None


@dataclass(frozen=True)
class Queued:
    entry: Entry
    standing: Standing
    name: str | None
    # The position of the first change of its group, and its own.
    place: tuple[int, int]


class Queue:
    def __init__(self, store: Store, viewer: Viewer, review: Review) -> None:
        viewer.must_keep("work through a review")
        self.store, self.viewer, self.review = store, viewer, review
        self.head = require_universe(store, viewer, review.universe).head
        self.open = self._outline(ChangeStatus.OPEN)
        rows = store.run(_MARKS, review=review.uid)
        marks = {position: row["mark"] for row in rows for position in row["positions"]}
        self.standings: dict[int, Standing] = {}
        for entry in self.open.entries:
            self.standings[entry.position] = self._standing(entry, marks.get(entry.position))
        self.counts = Counter(self.standings.values())
        for standing, status in _CLOSED.items():
            self.counts[standing] = sum(row["total"] for row in rows if row["status"] == status)

    def _outline(self, status: ChangeStatus) -> Outline:
        return outline_of(self.store, self.review, self.head, status)

    def _standing(self, entry: Entry, mark: str | None) -> Standing:
        if mark == Mark.REJECT:
            return Standing.TO_REJECT
        if entry.has_problems or entry.stale or self.waits_for(entry):
            return Standing.BLOCKED
        is_whole = all(self.standings[each.position] == Standing.TO_COMMIT for each in entry.needs)
        return Standing.TO_COMMIT if mark == Mark.ACCEPT and is_whole else Standing.READY

    def waits_for(self, entry: Entry) -> list[Maker]:
        return [each for each in entry.needs if self.standings[each.position] in (Standing.BLOCKED, Standing.TO_REJECT)]

    def select(self, wanted: Wanted) -> list[Queued]:
        """Group by group. Marks do not alter the order, so a page turns the same whatever was decided on it."""
        standings = set(Standing if wanted.standings is None else wanted.standings)
        outlines = [self.open, *(self._outline(status) for each, status in _CLOSED.items() if each in standings)]
        positions = None if wanted.positions is None else set(wanted.positions)
        sought = wanted.name and name_key(wanted.name)
        starts: dict[str, int] = {}
        found = []
        for outline in outlines:
            for entry in outline.entries:
                place = starts.setdefault(entry.group, entry.position), entry.position
                standing = self.standings[entry.position] if outline is self.open else Standing(entry.status)
                name = outline.names.get(entry.group)
                if (
                    standing in standings
                    and wanted.group in (None, entry.group)
                    and (positions is None or entry.position in positions)
                    and (not sought or sought in name_key(name or ""))
                ):
                    found.append(Queued(entry, standing, name, place))
        return sorted(found, key=lambda each: each.place)

    def page(self, selected: Sequence[Queued], page: Page) -> Slice[tuple[Queued, ViewedChange]]:
        rest = [each for each in selected if each.place > (page.after or ())]
        shown = rest[: page.first]
        rows = self.store.run(_CHANGES_AT, review=self.review.uid, positions=[each.entry.position for each in shown])
        changes = {row["change"]["uid"]: viewed(self.viewer, Change.from_row(row["change"])) for row in rows}
        for each in shown:
            changes[each.entry.uid].preview.problems += filter(None, [each.entry.stale])
        items = [(each, changes[each.entry.uid]) for each in shown]
        return Slice(items, [each.place for each in shown], len(rest) > page.first)


def mark_changes(
    store: Store, viewer: Viewer, review: str, changes: Sequence[str], mark: Mark | None, reason: str | None = None
) -> Review:
    """Nothing is staged again, so it is quick however long the review. Accepting takes along what a change needs."""
    viewer.must_keep("mark changes")
    queue = Queue(store, viewer, require_review(store, viewer, review))
    reason = _Reasoned.read({"reason": reason or None}).reason if mark == Mark.REJECT else None
    _must_be_markable(queue.review)
    entries = {each.uid: each for each in queue.open.entries}
    for at, uid in enumerate(changes):
        if uid not in entries:
            raise refusal(
                ErrorCode.NOT_FOUND, f"This review has no open change with the id {quoted(uid)}.", "changes", at
            )
    positions = {entries[uid].position for uid in changes}
    for entry in reversed(queue.open.entries) if mark == Mark.ACCEPT else ():
        if entry.position in positions:
            if entry.has_problems or entry.stale or queue.waits_for(entry):
                message = f"Change {entry.position + 1:,} cannot be accepted until its problem is mended."
                raise refusal(ErrorCode.CONFLICT, message, "changes")
            positions.update(each.position for each in entry.needs)

    def write(transaction: Transaction, universe: Universe) -> Review:
        current = require_review(transaction, viewer, review)
        _must_be_markable(current)
        transaction.run(_MARK, review=review, positions=sorted(positions), mark=mark, reason=reason)
        return current

    return under_lock(store, queue.review.universe, write)


def _must_be_markable(review: Review) -> None:
    docket = Docket(review, [])
    docket.must_be_open()
    docket.must_be_divisible("review")
