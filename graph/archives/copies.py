"""Writes a copy of a universe, hidden and in batches, for a last transaction to publish."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from cypher.statements import statement
from graph.archives import tables
from graph.archives.snapshots import Contents
from graph.archives.tables import Table
from graph.audit.linking import Survey
from graph.audit.rebuilding import project_entities, projecting
from graph.errors import ErrorCode, quoted, refusal
from graph.ids import derived_id
from graph.library.models import unique_key
from graph.store.database import BATCH, Row, Transaction
from graph.universes.jobs import Job
from graph.universes.lock import lock_row
from graph.universes.models import Universe

_CREATE = statement("queries/archives/create")
_HEAVIEST_BATCH = 8 * 2**20


@dataclass(frozen=True)
class Renaming:
    """The ids that differ in a copy. Those that are unique only within a universe never do."""

    universe: str
    new_reviews: bool
    library: Mapping[str, str] = field(default_factory=dict)

    def of(self, table: Table, row: Row) -> Row:
        changed: Row = {
            name: self.library.get(row[name], row[name]) for name in tables.LIBRARY_REFERENCES if name in row
        }
        if table is tables.UNIVERSE:
            changed["uid"] = self.universe
        if self.new_reviews:
            if (name := "uid" if table is tables.REVIEWS else "review") in row:
                changed[name] = self._review(row[name])
            if "reviews" in row:
                changed["reviews"] = [self._review(uid) for uid in row["reviews"]]
        return row | changed

    def _review(self, uid: str) -> str:
        return derived_id("rev", self.universe, uid)


class Copy:
    def __init__(self, job: Job, universe: Row, renaming: Renaming) -> None:
        self.job, self.renaming, self.uid = job, renaming, renaming.universe
        self.original = universe
        self._serial = 0
        self._derived: list[Row] = []

    def fill(self, contents: Contents, stage: str, total: int | None = None) -> None:
        row = self.renaming.of(tables.UNIVERSE, self.original)
        self.job.create(row | {"latest": row["head"], "serial": 0})
        done = 0
        for table, rows in contents:
            for batch in _batches(self.renaming.of(table, row) for row in rows):
                self.job.write(self.uid, partial(self._create, table, batch))
                self.job.progress(stage, done := done + len(batch), total)

    def stored(self) -> Universe:
        return Universe.from_row(self.job.store.write(lambda locking: lock_row(locking, self.uid, self.job.uid)))

    def draw(self) -> None:
        """Edges and the projection, but for the edges to the library, which would show that the copy is there."""
        universe = self.stored()
        survey = Survey(self.job.store, universe, self.job.progress)
        entities = survey.present.projected_entities()
        self._derived = [row for row in entities if row["archetype"]]
        apart = [row | {"archetype": None} for row in entities]
        steps = [*survey.linking(afresh=False), *projecting(universe, survey.present, apart)]
        for done, step in enumerate(steps):
            self.job.progress(f"Drawing the graph of {universe.name}", done, len(steps))
            self.job.write(self.uid, step)

    def publish(self, transaction: Transaction, name: str) -> Universe:
        deleted_at, key = self.original.get("deleted_at"), unique_key(name)
        named = {"name": name, "sort": key, "key": None if deleted_at else key, "deleted_at": deleted_at}
        universe = self.job.reveal(transaction, self.uid, named | {"serial": self._serial})
        project_entities(self.uid, self._derived, transaction)
        return universe

    def _create(self, table: Table, batch: list[Row], transaction: Transaction) -> None:
        by_class = defaultdict(list)
        # A fork leaves out an open review of consequences, but its commit still has its number.
        numbered = ("number", "consequences") if table is tables.COMMITS else ("serial", "number")
        for row in batch:
            if (declared := table.class_of(row)) is None:
                message = f"The record {quoted(str(row.get('uid')))} is of no known kind. See `canonry verify`."
                raise refusal(ErrorCode.INVALID, message)
            by_class[declared].append(row | {"universe": self.uid} if hasattr(declared, "universe") else row)
            # The universe's serial numbers its reviews, sources, scenes and turns, and must not do so twice.
            self._serial = max(self._serial, *(row.get(name, 0) for name in numbered))
        for declared, rows in by_class.items():
            transaction.run(_CREATE, labels=declared.inherited_labels(), rows=rows)
            # The driver keeps parameters in a reference cycle, which the collector may leave for long.
            rows.clear()


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Bounded by weight as well as number, since one row can hold a long text or an asset."""
    batch: list[Row] = []
    weight = 0
    for row in rows:
        batch.append(row)
        weight += sum(len(value) for value in row.values() if isinstance(value, str | bytes))
        if len(batch) == BATCH or weight >= _HEAVIEST_BATCH:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch
