"""Draws a universe's projection again from its records."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.audit.present import Present, stored_records
from graph.canon.records import Record
from graph.gate.projection import EDGES, ENTITIES
from graph.gate.writing import IDENTIFY, SUPERSEDE
from graph.store.database import BATCH, Row, Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe

T = TypeVar("T")

_CLEAR = statement("queries/audit/clear_projection")
_STRIP = statement("queries/audit/strip_identities")

# A piece of work that is small enough for a transaction of its own.
Step = Callable[[Transaction], object]


def rebuild_projection(store: Store, viewer: Viewer, ref: str) -> Universe:
    viewer.must_keep("rebuild the projection")

    def rebuild(transaction: Transaction, universe: Universe) -> Universe:
        present = Present(transaction, universe)
        for row in stored_records(transaction, universe.uid):
            present.add(Record.from_row(row["record"]))
        clear_projection(universe, transaction)
        for step in (*identifying(present), *projecting(universe, present, present.projected_entities())):
            step(transaction)
        return universe

    return under_lock(store, require_universe(store, viewer, ref).uid, rebuild)


def clear_projection(universe: Universe, transaction: Transaction) -> None:
    transaction.run(_CLEAR, universe=universe.uid)
    transaction.run(_STRIP, universe=universe.uid)


def identifying(present: Present) -> Iterator[Step]:
    return in_batches(partial(_identify, present.universe), sorted(present.identities))


def projecting(universe: Universe, present: Present, entities: Sequence[Row]) -> Iterator[Step]:
    yield from in_batches(partial(project_entities, universe.uid), entities)
    yield from in_batches(partial(_draw, universe), present.projected_edges())
    yield from in_batches(partial(_supersede, universe), present.places())


def in_batches(work: Callable[[Sequence[T], Transaction], object], rows: Sequence[T]) -> Iterator[Step]:
    return (partial(work, rows[start : start + BATCH]) for start in range(0, len(rows), BATCH))


def project_entities(universe: str, rows: Sequence[Row], transaction: Transaction) -> None:
    transaction.run_batched(ENTITIES, rows, universe=universe)


def _identify(universe: str, uids: Sequence[str], transaction: Transaction) -> None:
    transaction.run(IDENTIFY, universe=universe, rows=uids)


def _draw(universe: Universe, rows: Sequence[Row], transaction: Transaction) -> None:
    transaction.run(EDGES, universe=universe.uid, unplaced=[], gone=[], drawn=rows)


def _supersede(universe: Universe, rows: Sequence[Row], transaction: Transaction) -> None:
    transaction.run(SUPERSEDE, universe=universe.uid, commit=universe.head, rows=rows)
