"""Draws a universe's projection again from its records."""

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.audit.present import Present, stored_records
from graph.canon.records import Record
from graph.gate.projection import EDGES, ENTITIES
from graph.gate.writing import IDENTIFY, SUPERSEDE
from graph.store.database import Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe

_CLEAR = statement("queries/audit/clear_projection")


def rebuild_projection(store: Store, viewer: Viewer, ref: str) -> Universe:
    viewer.must_keep("rebuild the projection")

    def rebuild(transaction: Transaction, universe: Universe) -> Universe:
        uid, present = universe.uid, Present(transaction, universe)
        for row in stored_records(transaction, uid):
            present.add(Record.from_row(row["record"]))
        transaction.run(_CLEAR, universe=uid)
        transaction.run_batched(IDENTIFY, sorted(present.identities), universe=uid)
        transaction.run_batched(ENTITIES, present.projected_entities(), universe=uid)
        transaction.run(EDGES, universe=uid, unplaced=[], gone=[], drawn=present.projected_edges())
        transaction.run_batched(SUPERSEDE, present.places(), universe=uid, commit=universe.head)
        return universe

    return under_lock(store, require_universe(store, viewer, ref).uid, rebuild)
