"""Keeps search caught up while a server runs, so that a search seldom has to."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cypher.statements import statement
from graph.errors import UnavailableError
from graph.right_of_way import giving_way
from graph.search.embedder import find_embedder
from graph.search.indexing import catch_up, model_reader
from graph.store.database import Store

_BEHIND = statement("queries/search/behind")
_log = logging.getLogger("canonry")

_PAUSE_SECONDS = 5.0
# How long one universe may keep the others waiting.
_TURN_SECONDS = 2.0

# For each store that is being kept up, the universes whose last turn was not enough.
_far_behind: dict[Store, set[str]] = {}


def is_far_behind(store: Store, universe: str) -> bool:
    """The background is at work on its embeddings, and a search would gain little by waiting for them."""
    return universe in _far_behind.get(store, ())


@contextmanager
def catching_up(store: Store, pause: float = _PAUSE_SECONDS) -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_run, args=(store, stop, pause), name="search", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        # Long enough to end a turn. A model's download is not worth waiting for.
        thread.join(5 * _TURN_SECONDS)
        _far_behind.pop(store, None)


@giving_way()
def _run(store: Store, stop: threading.Event, pause: float) -> None:
    busy = False
    while not stop.wait(0 if busy else pause):
        busy = False
        try:
            busy = _round(store, stop)
        except UnavailableError:
            pass  # Whoever uses the server is told, and the next round tries again.
        except Exception:
            _log.exception("Search could not catch up")


def _round(store: Store, stop: threading.Event) -> bool:
    """Give each universe that is behind a turn. True if there may be more to do at once."""
    behind = store.run(_BEHIND, reader=model_reader(store.settings.embedding_model))
    embedder = find_embedder(store.settings) if behind else None
    unfinished = _far_behind.setdefault(store, set())
    unfinished &= {row["uid"] for row in behind}
    for row in behind:
        if stop.is_set():
            break
        is_done = catch_up(store, row["uid"], row["head"], embedder, _TURN_SECONDS)
        (unfinished.discard if is_done else unfinished.add)(row["uid"])
    return embedder is not None
