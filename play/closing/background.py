"""While a process serves play, it closes real-time days and wraps up whatever is sealed."""

import logging
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from graph.errors import UnavailableError
from graph.ranges.reads import stories_waiting
from graph.ranges.sealing import close_days
from graph.store.database import Store
from play.closing.wrapping import wrap_up

_log = logging.getLogger("canonry")

_PAUSE_SECONDS = 2.0
_BETWEEN_DAYS_SECONDS = 60.0
_AFTER_FAILING_SECONDS = 600.0


@contextmanager
def wrapping_up(store: Store, pause: float = _PAUSE_SECONDS) -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_run, args=(store, stop, pause), name="wrapping", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        # A model is not worth waiting for: the range stays waiting, and the next process goes on with it.
        thread.join(3)


def _run(store: Store, stop: threading.Event, pause: float) -> None:
    looked, resting = -math.inf, dict[tuple[str, str], float]()
    while not stop.wait(pause):
        story = None
        try:
            if time.monotonic() - looked >= _BETWEEN_DAYS_SECONDS:
                looked = time.monotonic()
                close_days(store)
            for story in stories_waiting(store):
                if not stop.is_set() and resting.get(story, -math.inf) <= time.monotonic():
                    wrap_up(store, *story)
        except UnavailableError:
            pass  # Whoever plays is told, and the next round tries again.
        except Exception:
            if not stop.is_set():
                _log.exception("A sealed range could not be wrapped up, and will be tried again")
            resting |= {story: time.monotonic() + _AFTER_FAILING_SECONDS} if story else {}
