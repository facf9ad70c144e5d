"""The draft of a long review, kept in case its commit is the very next thing to happen in its universe.

A script that loads a world stages and commits at once, and would have every change read back and planned twice.
Nothing depends on it: another process, or this one a minute later, plans again and makes the same commit.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from graph.gate.draft import Draft
from graph.gate.models import Change, Review
from graph.gate.step import Desk
from graph.universes.models import Universe

FEWEST = 500
_SECONDS = 60
# With no evidence and nothing from the library, what these do follows from canon and the clock alone.
_FROM_CANON = frozenset({"createEntity", "moveEntity", "relate", "setState", "addClaim"})
_FROM_LIBRARY = frozenset({"archetype", "card"})


@dataclass(frozen=True)
class Ready:
    changes: list[Change]
    draft: Draft


# One at most, under its review's id and the serial with which that was saved.
_kept: dict[tuple[str, int], Ready] = {}


def keep_ready(review: Review, changes: Sequence[Change], desk: Desk) -> None:
    if len(changes) >= FEWEST and not desk.passages and all(map(_is_ready, changes)):
        key = review.uid, review.serial
        _kept.clear()
        _kept[key] = Ready(list(changes), desk.draft)
        expiry = threading.Timer(_SECONDS, _kept.pop, (key, None))
        expiry.daemon = True
        expiry.start()


def _is_ready(change: Change) -> bool:
    return "problems" not in change.preview and all(
        name in _FROM_CANON and _FROM_LIBRARY.isdisjoint(body) for name, body in change.input.items()
    )


def take_ready(review: Review, locked: Universe) -> Ready | None:
    """Only if nobody else has had the lock since the review was saved, and only once, since committing alters it."""
    return _kept.pop((review.uid, locked.serial - 1), None)
