"""Reads a universe as it stood at one moment, while others go on committing to it.

Rows are read as they are stored and not through their classes, so this works before a migration as well.
"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from cypher.statements import statement
from graph.archives import tables
from graph.archives.selections import Whole
from graph.archives.tables import Table
from graph.assets.contents import chunks_of, is_held
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.models import ReviewStatus
from graph.store.database import BATCH, Row, Store, Transaction
from graph.universes.lock import erased, held_still

_CHANGES = statement("queries/archives/changes")
_TAKEN = statement("queries/archives/taken")

# A restore works these out again. Even a `verify` moves the serial, and must not make two archives differ.
_BOOKKEEPING = ("serial", "latest", "hidden_by")

Contents = Iterable[tuple[Table, Iterable[Row]]]


class Snapshot:
    def __init__(self, store: Store, uid: str, selection: Whole, lock: ExitStack, job: str | None) -> None:
        self._store, self._uid, self._selection, self._lock, self._job = store, uid, selection, lock, job
        self._locked, stored = lock.enter_context(held_still(store, uid, job))
        row = selection.begin(self._locked, stored)
        self.universe = {name: each for name, each in row.items() if each is not None and name not in _BOOKKEEPING}
        self._reviews: dict[Table, list[str]] = {tables.PROPOSALS: [], tables.CHANGES: []}
        # An asset for each content.
        self._assets: dict[str, Row] = {}

    def contents(self) -> Iterator[tuple[Table, Iterator[Row]]]:
        """Take all of a table's rows before the next table. Writers wait only until the history is reached."""
        for table, read in tables.CHANGEABLE.items():
            yield table, self._taken(table, self._locked.stream(read, universe=self._uid))
        yield tables.PROPOSALS, self._changes(tables.PROPOSALS, self._locked)
        self._lock.close()
        with self._store.holding() as reading:
            yield tables.CHANGES, self._changes(tables.CHANGES, reading)
            for table, read in tables.HISTORY.items():
                yield table, self._taken(table, self._until_head(reading.stream(read, universe=self._uid)))
            yield tables.CHUNKS, self._taken(tables.CHUNKS, self._chunks(reading))
            # Erasure is the one thing that takes history away, and it hides the universe first.
            if not (self._job or reading.run(_TAKEN, uid=self._uid, key=None)[0]["is_here"]):
                raise erased()

    def _changes(self, table: Table, transaction: Transaction) -> Iterator[Row]:
        reviews = self._reviews[table]
        for start in range(0, len(reviews), BATCH):
            yield from self._taken(table, transaction.stream(_CHANGES, reviews=reviews[start : start + BATCH]))

    def _chunks(self, transaction: Transaction) -> Iterator[Row]:
        """They never change, so they need no lock. One deleted by hand is for `verify`, and costs no backup."""
        sizes = {content: asset["size"] for content, asset in sorted(self._assets.items())}
        for content, chunk in chunks_of(transaction, self._uid, sizes):
            if chunk:
                yield chunk
            elif not is_held(transaction, self._uid, content, self._assets[content].get("digest")):
                name = quoted(str(self._assets[content].get("name")))
                raise refusal(ErrorCode.CONFLICT, f"{name} was pruned or erased while it was being copied. Try again.")

    def _until_head(self, rows: Iterable[Row]) -> Iterator[Row]:
        head = self.universe["head"]
        for row in rows:
            if row.get("until", 0) > head:
                del row["until"]
            if row["since" if "since" in row else "number"] <= head:
                yield row

    def _taken(self, table: Table, rows: Iterable[Row]) -> Iterator[Row]:
        for stored in rows:
            stored.pop("universe", None)
            if table is tables.TRACKER_RUNS:
                # Its job is at work on the original only.
                stored.pop("worker", None)
            if (row := self._selection.take(table, stored)) is None:
                continue
            if table is tables.REVIEWS:
                is_settled = stored["status"] == ReviewStatus.COMMITTED
                self._reviews[tables.CHANGES if is_settled else tables.PROPOSALS].append(row["uid"])
            elif table is tables.ASSETS and isinstance(row.get("size"), int):
                self._assets[str(row.get("content"))] = row
            yield row


@contextmanager
def snapshot(store: Store, universe: str, selection: Whole, job: str | None = None) -> Iterator[Snapshot]:
    """`job` is the one that has hidden the universe, if any has."""
    with ExitStack() as lock:
        yield Snapshot(store, universe, selection, lock, job)
