"""One process at a time works a run. It holds it for as long as it lives, so there is no lease to wait out."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from cypher.statements import statement
from graph.errors import CanonryError, ErrorCode, RefusedError, refusal
from graph.ids import new_id
from graph.store.database import Store, Transaction
from graph.tracker.models import RunStatus, TrackerRun
from graph.tracker.runs import ViewedRun
from graph.universes.lock import under_lock
from graph.universes.models import Universe

_UPDATE = statement("queries/tracker/update_run")

_MOST_ERRORS = 20
_log = logging.getLogger("canonry")


def _taken() -> RefusedError:
    return refusal(ErrorCode.CONFLICT, "Another process is working on this run.", "run")


@dataclass
class Hold:
    store: Store
    run: TrackerRun

    def save(self, along: Callable[[Transaction, Universe], object] | None = None, /, **values: Any) -> None:
        """Change the run, and in the same short transaction do what goes along with that."""
        changed = self.run.but(**values)
        row = changed.but(passages=[]).to_row()
        seen = {name: getattr(self.run, name) for name in ("universe", "uid", "worker", "status", "calls")}
        given = {name: row.get(name) for name in values}

        def save(transaction: Transaction, universe: Universe) -> None:
            if not transaction.run(_UPDATE, seen=seen, values=given):
                raise _taken()
            if along:
                along(transaction, universe)

        under_lock(self.store, self.run.universe, save)
        self.run = changed

    def errors_with(self, error: str | None) -> list[str]:
        return [*self.run.errors, *filter(None, [error])][-_MOST_ERRORS:]


def must_be_unread(viewed: ViewedRun) -> None:
    if viewed.status is RunStatus.RUNNING:
        raise _taken()
    if not viewed.status.is_unread:
        raise refusal(ErrorCode.CONFLICT, "This run is finished. Start another to read its text again.", "run")


@contextmanager
def holding(store: Store, viewed: ViewedRun) -> Iterator[Hold]:
    """Of two that race for a run, the second finds that it is no longer as it saw it."""
    must_be_unread(viewed)
    job, hold = new_id("job"), Hold(store, viewed.run)

    with store.holding(canonry_job=job):
        hold.save(worker=job, status=RunStatus.RUNNING)
        try:
            yield hold
        except Exception as error:
            said = str(error) if isinstance(error, CanonryError) else "An internal error stopped it; see the log."
            try:
                hold.save(status=RunStatus.FAILED, errors=hold.errors_with(said))
            except CanonryError:
                _log.warning("A Tracker run is left as interrupted", exc_info=True)
            raise
