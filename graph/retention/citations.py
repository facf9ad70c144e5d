"""The evidence that changes cite.

A record has an edge to what it quotes, but a change has only the id in its JSON. That is the one trace of what an
open review needs, and of the grounds for a merge, a retirement, a retcon or a reveal.
"""

import re

from cypher.statements import statement
from graph.store.database import Database, Store
from graph.universes.lock import under_lock

_KEPT_CHANGES = statement("queries/retention/kept_changes")

_EVIDENCE_ID = re.compile(r"(?:src|psg|trn)_[0-9a-f]+")
_REVIEWS_AT_ONCE = 50


class Citations:
    """Reads a universe's reviews once with no lock, so that a batch need only read those saved since."""

    def __init__(self, store: Store, universe: str) -> None:
        self._store, self._universe = store, universe
        self._ids: set[str] = set()
        self._read_to: int | None = None

    def cited(self, database: Database) -> set[str]:
        """It is whole if the caller holds the lock. The first call must not."""
        if self._read_to is None:
            # A review is in the index for certain only once the lock has been taken after it.
            settled = under_lock(self._store, self._universe, lambda _, universe: universe.serial)
            self._ids |= cited_by_changes(database, self._universe)
            self._read_to = settled
        else:
            self._ids |= cited_by_changes(database, self._universe, self._read_to)
        return self._ids


def cited_by_changes(database: Database, universe: str, serial: int = 0) -> set[str]:
    """Of the reviews that are open or made a commit, and were saved since the universe had a serial."""
    place, ids = {"serial": serial, "review": ""}, set[str]()
    while rows := database.run(_KEPT_CHANGES, universe=universe, rows=_REVIEWS_AT_ONCE, **place):
        ids.update(uid for row in rows for sent in row["sent"] for uid in _EVIDENCE_ID.findall(sent))
        place = {name: rows[-1][name] for name in place}
    return ids
