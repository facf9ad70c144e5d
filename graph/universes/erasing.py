"""Deleting a universe for good."""

from graph.access.viewer import Viewer
from graph.errors import ErrorCode, quoted, refusal
from graph.store.database import Store, Transaction
from graph.universes.jobs import running_job
from graph.universes.lock import take_lock
from graph.universes.models import Universe
from graph.universes.universes import find_deleted, find_universes, require_universe
from nlp.progress import Progress, silent


def require_any_universe(store: Store, viewer: Viewer, ref: str) -> Universe:
    """Deleted or not. A name means the live one, if there is one."""
    (live,) = find_universes(store, [(viewer, ref)])
    return live or find_deleted(store, viewer, ref) or require_universe(store, viewer, ref)


def erase_universe(store: Store, viewer: Viewer, ref: str, name: str, progress: Progress = silent) -> Universe:
    """It is gone for everyone after the first transaction. If the rest is interrupted, a sweep finishes it."""
    viewer.must_be_admin("erase a universe")
    uid = require_any_universe(store, viewer, ref).uid
    with running_job(store, progress) as job:

        def hide(transaction: Transaction) -> Universe:
            universe = take_lock(transaction, uid)
            if name.strip() != universe.name:
                message = f"Nothing was erased: the universe is called {quoted(universe.name)}, not {quoted(name)}."
                raise refusal(ErrorCode.INVALID, message, "confirmName")
            job.hide(transaction, uid)
            return universe

        with store.queue(uid):
            universe = store.write(hide)
        with store.queue(f"{uid}/search"):
            job.erase(uid, f"Erasing {universe.name}")
    return universe
