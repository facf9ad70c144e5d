"""So many in a minute, for each of a bounded number of clients."""

import time
from collections import OrderedDict
from collections.abc import Callable

from graph.errors import RateLimitedError
from graph.limits import Limits

# Some 200 bytes each. The `limits` package keeps any number, and sweeps them all from a thread every 10 ms.
MOST_CLIENTS = 50_000
_MINUTE = 60.0


class Allowance:
    """A minute's worth may be spent at once, and comes back evenly. Only the event loop uses it."""

    def __init__(self, per_minute: int, limit: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._each, self._limit, self._clock = _MINUTE / per_minute if per_minute else 0, limit, clock
        # When each client has all of it again. The one that was refused or counted longest ago is first.
        self._whole_at: OrderedDict[str, float] = OrderedDict()

    def check(self, client: str) -> None:
        """Refuses a client that has none left."""
        owed = self._whole_at.get(client, -_MINUTE) - self._clock()
        # Less than a whole one, so that rounding cannot cost the last.
        if self._each and (wait := owed + self._each - _MINUTE) > self._each / 1_000:
            self._whole_at.move_to_end(client)
            raise RateLimitedError(self._limit, wait)

    def spend(self, client: str) -> None:
        if self._each:
            self.check(client)
            now = self._clock()
            self._whole_at[client] = max(self._whole_at.pop(client, now), now) + self._each
            if len(self._whole_at) > MOST_CLIENTS:
                self._whole_at.popitem(last=False)


def requests_allowed(limits: Limits) -> Allowance:
    most = limits.max_requests_per_minute
    return Allowance(most, f"A client may send {most:,} requests a minute (CANONRY_MAX_REQUESTS_PER_MINUTE).")


def failures_allowed(limits: Limits) -> Allowance:
    most = limits.max_failed_sign_ins_per_minute
    return Allowance(most, f"Over {most:,} sign-ins failed in a minute (CANONRY_MAX_FAILED_SIGN_INS_PER_MINUTE).")
