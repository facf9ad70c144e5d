"""How long the reads of one operation may take."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from neo4j.exceptions import Neo4jError

from graph.errors import TimedOutError

# Neo4j counts in milliseconds, and takes 0 for no limit.
_SHORTEST = 0.001


@dataclass
class _Deadline:
    """Shared by all the threads that work for the operation."""

    seconds: float
    at: float

    def missed(self) -> TimedOutError:
        return TimedOutError(f"A query may take {self.seconds:g} s (CANONRY_MAX_QUERY_SECONDS). Ask for less at once.")


_DEADLINE: ContextVar[_Deadline | None] = ContextVar("deadline", default=None)


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Reads in this block, and in the tasks and threads that take its context, fail once the time is up."""
    before = _DEADLINE.get()
    _DEADLINE.set(_Deadline(seconds, time.monotonic() + seconds))
    try:
        yield
    finally:
        # Not `reset`, since another task may close a socket's operation.
        _DEADLINE.set(before)


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For a wait that has a limit of its own. What a model was paid for must not be lost to the query's."""
    deadline = _DEADLINE.get()
    left = deadline.at - time.monotonic() if deadline else 0
    try:
        yield
    finally:
        if deadline:
            deadline.at = max(deadline.at, time.monotonic() + left)


@contextmanager
def in_time() -> Iterator[float | None]:
    """Surrounds a read, and gives the seconds that Neo4j may spend on it."""
    if (deadline := _DEADLINE.get()) is None:
        yield None
        return
    if (left := deadline.at - time.monotonic()) < _SHORTEST:
        raise deadline.missed()
    try:
        yield left
    except Neo4jError as error:
        # The code depends on what the transaction was doing when it was stopped.
        if "TransactionTimedOut" in str(error.code) or time.monotonic() >= deadline.at:
            raise deadline.missed() from None
        raise
