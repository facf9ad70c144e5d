"""How many calls to models someone who is no keeper may cause. The log of runs is the count, for every process."""

import time

from cypher.statements import statement
from graph.errors import RateLimitedError, UnavailableError
from graph.store.database import Store

_RECENT = statement("queries/connections/recent_runs")
_HOUR = 3_600


class QuotaError(RateLimitedError, UnavailableError):
    """Whatever can do without a model then does so, as when it does not answer."""


def quota_reached(store: Store, universe: str, token: str) -> QuotaError | None:
    if not (most := store.settings.max_model_calls_per_hour):
        return None
    since, spent = time.time() - _HOUR, 0
    for run in store.run(_RECENT, universe=universe, token=token, since=round(since * 1_000_000)):
        if (spent := spent + run["calls"]) >= most:
            limit = f"This token may cause {most:,} calls to a model in an hour (CANONRY_MAX_MODEL_CALLS_PER_HOUR)."
            return QuotaError(limit, run["order"] / 1_000_000 - since)
    return None
