"""For clients that read in several operations, and name a commit so that these agree."""

from collections.abc import Mapping
from typing import Any

PRESENT = "asOf clock { now isRunning }"


def pinned(canon: Mapping[str, Any]) -> dict[str, Any]:
    """The `asOf` and `at` that hold the present, from a reading of `PRESENT`.

    A clock that runs in real time stands still at a commit that is named, so its reading must be named too.
    """
    now = canon["clock"]["now"] if canon["clock"]["isRunning"] else None
    # On the stroke of midnight it reads as a day, and `at` would take in the whole of that day.
    return {"asOf": canon["asOf"], "at": f"{now} 00:00" if now and ":" not in now else now}
