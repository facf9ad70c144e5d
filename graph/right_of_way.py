"""Long work gives way to queries.

Python runs one thread at a time. Beside a busy one, a query waits for its turn at each of its hundred small steps.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# Work is long once it has had this much of the processor, so an ordinary write never waits.
_SHORT_SECONDS = 0.25
_LONGEST_WAIT_SECONDS = 0.1

_queries: set[object] = set()
_quiet = threading.Condition()


class _Work(threading.local):
    # By the thread's own processor time, when it will next wait.
    yields_from: float | None = None


_work = _Work()


@contextmanager
def going_first() -> Iterator[None]:
    _queries.add(query := object())
    try:
        yield
    finally:
        with _quiet:
            _queries.remove(query)
            if not _queries:
                _quiet.notify_all()


@contextmanager
def giving_way() -> Iterator[None]:
    """Around all that a thread does for one job."""
    before, _work.yields_from = _work.yields_from, time.thread_time() + _SHORT_SECONDS
    try:
        yield
    finally:
        _work.yields_from = before


def give_way() -> None:
    """Called by the small steps that all long work is made of."""
    if _queries and _work.yields_from is not None and time.thread_time() >= _work.yields_from:
        began = time.monotonic()
        with _quiet:
            _quiet.wait_for(lambda: not _queries, _LONGEST_WAIT_SECONDS)
        # It then works for as long as it waited, so endless queries cannot starve it.
        _work.yields_from = time.thread_time() + time.monotonic() - began
