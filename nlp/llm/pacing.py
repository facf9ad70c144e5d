"""Backing off from an endpoint that is busy."""

import math
import random
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from nlp.llm.errors import EndpointError

MOST_BACKOFFS = 5
LONGEST_WAIT = 120


class Pacer:
    """Shared by parallel calls: a limit is the endpoint's, so when one is told to wait, all do."""

    def __init__(
        self, sleep: Callable[[float], None] = time.sleep, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._sleep, self._clock = sleep, clock
        self._resume = -math.inf
        self._turn = threading.Lock()

    def wait(self) -> None:
        while (left := self._resume - self._clock()) > 0:
            self._sleep(left)

    def back_off(self, done: int, retry_after: str | None, why: str) -> None:
        """Put off the next request, or give up. `done` is how often this one has been put off already."""
        if done >= MOST_BACKOFFS:
            raise EndpointError(f"The endpoint was still busy after {done} waits ({why}).")
        seconds = _seconds(retry_after)
        if seconds is None:
            seconds = 2 ** (done + 1) * random.uniform(0.75, 1)
        if seconds > LONGEST_WAIT:
            raise EndpointError(f"The endpoint asks for a wait of {seconds:,.0f} seconds ({why}).")
        with self._turn:
            self._resume = max(self._resume, self._clock() + seconds)


def _seconds(retry_after: str | None) -> float | None:
    """The header is a number of seconds or a date."""
    try:
        seconds = float(retry_after or "")
    except ValueError:
        try:
            seconds = (parsedate_to_datetime(retry_after or "") - datetime.now(UTC)).total_seconds()
        except (ValueError, TypeError, OverflowError):
            return None
    return seconds if 0 <= seconds < math.inf else None
