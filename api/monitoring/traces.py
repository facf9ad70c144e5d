"""What is known of the request that is being served, for whatever runs on its behalf."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Operation:
    """Only `name` is the client's own word. The rest come from short lists, and so can label a metric."""

    type: str
    field: str
    name: str | None
    code: str
    seconds: float


@dataclass
class Trace:
    id: str
    finished: Callable[[Operation], None]
    subscribed: Callable[[], AbstractContextManager[object]]


# Tasks and threads inherit it. A command has none, so it never loads the metrics.
current_trace: ContextVar[Trace | None] = ContextVar("trace", default=None)
