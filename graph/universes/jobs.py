"""Work on a universe that takes many transactions, and so is hidden until it is done.

A job is alive while it keeps a transaction open. That ends with its process, so there is no lease to wait out.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TypeVar

from cypher.statements import Statement, statement
from graph.errors import RefusedError
from graph.ids import new_id
from graph.store.database import BATCH, Row, Store, Transaction
from graph.universes.lock import lock_row
from graph.universes.models import Universe
from graph.universes.universes import save_universe
from nlp.progress import Progress, silent

T = TypeVar("T")

_CREATE_HIDDEN = statement("queries/universes/create_hidden")
_SAVE = statement("queries/universes/save")
_HIDDEN = statement("queries/universes/hidden")
_JOBS = statement("queries/universes/jobs")
_ERASE = statement("queries/universes/erase")
_DELETE = statement("queries/universes/delete")
_STRAYS = statement("queries/universes/strays")
_FORGET = statement("queries/search/forget")
_log = logging.getLogger("canonry")


@dataclass(frozen=True)
class Job:
    store: Store
    progress: Progress
    uid: str = field(default_factory=lambda: new_id("job"))

    def create(self, universe: Row) -> None:
        row = universe | self._hidden()
        self.store.write(lambda transaction: transaction.run(_CREATE_HIDDEN, universe=row))

    def hide(self, transaction: Transaction, universe: str) -> None:
        """The caller holds the universe's lock."""
        transaction.run(_SAVE, uid=universe, properties=self._hidden())

    def write(self, universe: str, work: Callable[[Transaction], T]) -> T:
        """Refused once another job has taken the universe over, so that nothing is written behind its erasure."""

        def owned(transaction: Transaction) -> T:
            lock_row(transaction, universe, self.uid)
            return work(transaction)

        return self.store.write(owned)

    def reveal(self, transaction: Transaction, universe: str, properties: Row) -> Universe:
        lock_row(transaction, universe, self.uid)
        return save_universe(transaction, universe, {"deleted_at": None} | properties | {"hidden_by": None})

    def erase(self, universe: str, stage: str) -> None:
        """Its own node goes last, so that what an interruption leaves can be found."""
        done = 0
        for deleting in (_ERASE, _FORGET):
            while deleted := self.write(universe, _batch_of(deleting, universe)):
                self.progress(stage, done := done + deleted, None)
        self.write(universe, lambda transaction: transaction.run(_DELETE, universe=universe))

    def _hidden(self) -> Row:
        return {"hidden_by": self.uid, "deleted_at": datetime.now(UTC), "key": None}


@contextmanager
def running_job(store: Store, progress: Progress = silent) -> Iterator[Job]:
    """Whatever the job leaves hidden is erased: at its end, or if that fails too, by a later sweep."""
    job = Job(store, progress)
    with store.holding(canonry_job=job.uid):
        try:
            _sweep(job)
            yield job
        finally:
            try:
                for row in store.run(_HIDDEN):
                    if row["job"] == job.uid:
                        job.erase(row["uid"], "Cleaning up")
            except Exception:
                _log.warning("A hidden universe is left for the next sweep", exc_info=True)


def sweep(store: Store, progress: Progress = silent) -> None:
    """Erase what dead jobs have left. Every job begins with this."""
    with running_job(store, progress):
        pass


def _sweep(job: Job) -> None:
    # In this order, since a job is alive before it hides anything. Only a cluster's writer knows the jobs.
    hidden = job.store.run(_HIDDEN)
    alive = {row["job"] for row in job.store.write(lambda transaction: transaction.run(_JOBS))} if hidden else set()
    for row in hidden:
        if row["job"] not in alive:
            # Refused if its job published it just before ending, or if another sweep came first.
            with suppress(RefusedError):
                _take_over(job, row["uid"], row["job"])
                job.erase(row["uid"], "Clearing away interrupted work")
    for row in job.store.run(_STRAYS):
        while job.store.write(_batch_of(_FORGET, row["uid"])):
            pass


def _take_over(job: Job, universe: str, dead: str) -> None:
    Job(job.store, job.progress, dead).write(universe, lambda transaction: job.hide(transaction, universe))


def _batch_of(deleting: Statement, universe: str) -> Callable[[Transaction], int]:
    return lambda transaction: int(transaction.run(deleting, universe=universe, rows=BATCH)[0]["deleted"])
