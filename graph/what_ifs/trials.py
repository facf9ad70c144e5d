"""Commits changes in a fork that nobody else can see, and that lasts only as long as its job."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from graph.access.viewer import Viewer
from graph.archives import tables
from graph.archives.copies import Copy
from graph.archives.forking import hidden_fork
from graph.archives.pasts import UpTo
from graph.archives.tables import Table
from graph.canon.claim_reads import ClaimList, ClaimStatus, claim_counts
from graph.canon.resolver import NO_SCENE
from graph.canon.view import View
from graph.errors import ErrorCode, RefusedError, refusal
from graph.gate.committing import Receipt, commit_all
from graph.gate.docket import Docket, check_size, docket_of
from graph.gate.models import Review
from graph.gate.preview import problems_of
from graph.gate.proposal import Author
from graph.store.database import Row, Store, Transaction
from graph.time.due import Due
from graph.time.reads import view_now
from graph.universes.jobs import Job, running_job
from graph.universes.lock import lock_row
from graph.universes.models import Universe
from graph.universes.universes import require_universe, save_universe
from nlp.progress import Progress

MOST_CLAIMS = 100_000
# What falls due may fill a clock, whose set piece may fill another.
MOST_ROUNDS = 5
_MOST_PROBLEMS = 100


@dataclass(frozen=True)
class Supposal:
    """Changes to a universe as it stood at a commit."""

    title: str
    basis: int
    changes: Sequence[Mapping[str, Any]]

    def docket(self, viewer: Viewer, universe: Universe) -> Docket:
        return Docket.new(viewer, Author.of(viewer), universe, self.title, self.changes, NO_SCENE)


@dataclass(frozen=True)
class Fallen:
    due: Due
    # Of those of its changes that could be made.
    summaries: Sequence[str]


@dataclass(frozen=True)
class Trial:
    copy: Copy
    # The keeper's present in the fork, without the changes and with them.
    before: View
    after: View
    fallen: Sequence[Fallen]


class _WithoutAssets(UpTo):
    """They can be most of a universe's weight, and no change reads one."""

    def take(self, table: Table, row: Row) -> Row | None:
        return None if table is tables.ASSETS else super().take(table, row)


def check_supposal(store: Store, viewer: Viewer, universe: Universe, supposal: Supposal) -> list[str]:
    """Plan the changes on the original, which writes nothing. Gives each as a sentence, or refuses them."""
    check_size(store, supposal.changes)
    every = ClaimList(view_now(store, universe.uid, supposal.basis), statuses=tuple(ClaimStatus))
    if (total := claim_counts(store, [every])[0]) > MOST_CLAIMS:
        message = f"The universe has {total:,} claims; a what-if copies {MOST_CLAIMS:,} at most."
        raise refusal(ErrorCode.TOO_LARGE, message)
    docket = supposal.docket(viewer, universe.but(head=supposal.basis))
    docket.stage(store, supposal.basis)
    problems = [each.under("changes", its.position) for its in docket.changes for each in problems_of(its.preview)]
    if problems:
        raise RefusedError(problems[:_MOST_PROBLEMS])
    if not any(each.preview.get("effect_count") for each in docket.changes):
        raise refusal(ErrorCode.INVALID, "That would change nothing: canon already says so.", "changes")
    return [each.preview["summary"] for each in docket.changes]


@contextmanager
def tried(
    store: Store, viewer: Viewer, original: Universe, supposal: Supposal, progress: Progress, *, whole: bool = False
) -> Iterator[Trial]:
    """The fork is erased when the block ends, or by a sweep if the process does. A `whole` one can be published."""
    selection = (UpTo if whole else _WithoutAssets)(None if supposal.basis == original.head else supposal.basis)
    with running_job(store, progress) as job:
        copy = hidden_fork(job, original, original.name, selection)
        if copy.original["head"] != supposal.basis:
            raise refusal(ErrorCode.STALE, "A commit was made just as the universe was being forked. Try again.")
        # A copy is given its serial when it is published, and this one numbers reviews before that.
        serial = require_universe(store, viewer, original.uid).serial
        job.write(copy.uid, lambda transaction: save_universe(transaction, copy.uid, {"serial": serial}))
        before = view_now(store, copy.uid, supposal.basis)
        progress("Trying it out", 0, None)
        fallen = _play_out(job, copy.uid, viewer, supposal)
        yield Trial(copy, before, view_now(store, copy.uid, copy.stored().head), fallen)


def _play_out(job: Job, fork: str, viewer: Viewer, supposal: Supposal) -> list[Fallen]:
    """Commit the changes, and then what they set off, which elsewhere would wait for a keeper."""

    def commit(waiting: Review | None, transaction: Transaction) -> Receipt:
        universe = Universe.from_row(lock_row(transaction, fork, job.uid))
        docket = docket_of(transaction, waiting) if waiting else supposal.docket(viewer, universe)
        sound = [each for each in docket.changes if not problems_of(each.preview or {})]
        return commit_all(transaction, universe, docket, sound, viewer)

    fallen: list[Fallen] = []
    receipt = job.store.write(partial(commit, None))
    # What cannot be committed stays in its review, as it would anywhere.
    with suppress(RefusedError):
        for _ in range(MOST_ROUNDS):
            staged = iter(docket_of(job.store, receipt.consequences).changes if receipt.consequences else [])
            for due in receipt.due:
                previews = [each.preview for each in islice(staged, len(due.changes))]
                fallen.append(Fallen(due, [each["summary"] for each in previews if not problems_of(each)]))
            if receipt.consequences is None:
                break
            receipt = job.store.write(partial(commit, receipt.consequences))
    return fallen
