"""Counts the subscriptions that are open, since each of them polls the database."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from graph.errors import RateLimitedError
from graph.limits import Limits

# Nobody knows when one will end.
_RETRY_SECONDS = 10


class Listeners:
    def __init__(self, limits: Limits) -> None:
        self._each, self._all = limits.max_subscriptions_per_token, limits.max_subscriptions
        self._open, self._lock = Counter[str](), threading.Lock()

    @contextmanager
    def listening(self, token: str) -> Iterator[None]:
        with self._lock:
            if 0 < self._each <= self._open[token]:
                limit = f"A token may hold {self._each:,} subscriptions (CANONRY_MAX_SUBSCRIPTIONS_PER_TOKEN)."
                raise RateLimitedError(limit, _RETRY_SECONDS)
            if 0 < self._all <= self._open.total():
                limit = f"This server holds {self._all:,} subscriptions already (CANONRY_MAX_SUBSCRIPTIONS)."
                raise RateLimitedError(limit, _RETRY_SECONDS)
            self._open[token] += 1
        try:
            yield
        finally:
            with self._lock:
                self._open -= Counter([token])
