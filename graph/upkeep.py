"""What a server does by itself: it keeps archives, clears away leftovers, and applies retention policies."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from graph.archives.rotation import archive_if_due
from graph.assets.sweeping import sweep_leftovers
from graph.errors import UnavailableError
from graph.retention.pruning import prune_due
from graph.store.database import Store
from graph.universes.jobs import sweep
from nlp.progress import Progress

_log = logging.getLogger("canonry")

# Between looks at what is due, and before the first: a server that has just started has better things to do.
_PAUSE_SECONDS = 300.0
_GLANCE_SECONDS = 1.0
_DAY = 24 * 3600


class _StoppedError(BaseException):
    """No Exception, so that a chore which goes on after a failure does not go on after this."""


@contextmanager
def keeping_up(store: Store) -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_run, args=(store, stop), name="upkeep", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(10)


def _run(store: Store, stop: threading.Event) -> None:
    def until_stopped(stage: str, done: int, total: int | None) -> None:
        if stop.is_set():
            raise _StoppedError

    def attempt(chore: Callable[[Store, Progress], object]) -> None:
        try:
            chore(store, until_stopped)
        except _StoppedError:
            pass
        except UnavailableError as error:
            _log.info("%s will be tried again. %s", chore.__name__, error)
        except Exception:
            _log.exception("%s failed, and will be tried again", chore.__name__)

    pause = min(_PAUSE_SECONDS, store.settings.archive_hours * 3600 or _PAUSE_SECONDS)
    due, pruned, outages = time.monotonic() + pause, -math.inf, store.outages.ended
    attempt(sweep)
    while not stop.wait(min(pause, _GLANCE_SECONDS)):
        if outages != (outages := store.outages.ended):
            # The jobs that it cut short could not clear up after themselves.
            attempt(sweep)
        if time.monotonic() < due:
            continue
        # The archive comes first, since pruning cannot be undone.
        attempt(archive_if_due)
        attempt(sweep)
        if time.monotonic() - pruned >= _DAY:
            pruned = time.monotonic()
            attempt(prune_due)
            attempt(sweep_leftovers)
        due = time.monotonic() + pause
