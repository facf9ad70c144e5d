"""Draws the edges that follow from a universe's records and evidence, with the statements that a commit uses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from neomodel.exceptions import NeomodelException

from cypher.statements import CANON, statement
from graph.audit.present import Present
from graph.audit.rebuilding import Step, identifying
from graph.canon.claims import Claim
from graph.canon.records import EntityRecord, Record
from graph.store.database import BATCH, Store, Transaction
from graph.universes.models import Universe
from nlp.progress import Progress

T = TypeVar("T")

_RECORDS = statement("queries/archives/records")
_SOURCES = statement("queries/archives/sources")
_UNLINK = statement("queries/audit/unlink")
_ATTACH = statement("queries/audit/attach_evidence")
_LINK = statement(f"{CANON}/link")
_MERGE = statement(f"{CANON}/merge")
_RETCON = statement(f"{CANON}/retcon")


@dataclass
class _Opened:
    """What one commit opened: how many records, and which of them merge an entity or retcon a claim."""

    count: int = 0
    merged: list[str] = field(default_factory=list)
    retconned: list[str] = field(default_factory=list)


class Survey:
    """One pass over the records of a universe that nobody is writing to."""

    def __init__(self, store: Store, universe: Universe, progress: Progress) -> None:
        self.present, self._universe = Present(store, universe), universe.uid
        self._commits: defaultdict[int, _Opened] = defaultdict(_Opened)
        previous: Record | None = None
        with store.holding() as reading:
            self._sources = list(reading.stream(_SOURCES, universe=universe.uid))
            for done, row in enumerate(reading.stream(_RECORDS, universe=universe.uid)):
                if done % BATCH == 0:
                    progress(f"Working out the present of {universe.name}", done, None)
                try:
                    record = Record.from_row(row)
                except (NeomodelException, KeyError):
                    continue  # Nothing follows from a record that cannot be read, and `verify` names it.
                self._note(record, previous)
                previous = record

    def linking(self, *, afresh: bool) -> Iterator[Step]:
        """With `afresh`, each step takes away the edges that it redraws, so that no reader finds them missing."""
        yield from identifying(self.present)
        sources = [
            (source["uid"], source.get("passage_count", 0) + source.get("withdrawn_count", 0) + 1)
            for source in self._sources
        ]
        yield from (partial(self._attach, uids) for uids in _grouped(sources))
        # A round trip costs about what ten records do.
        for numbers in _grouped([(number, opened.count + 10) for number, opened in sorted(self._commits.items())]):
            yield partial(self._link, numbers, afresh)

    def _note(self, record: Record, previous: Record | None) -> None:
        self.present.add(record)
        opened = self._commits[record.since]
        opened.count += 1
        if isinstance(record, EntityRecord) and record.merged_into:
            opened.merged.append(record.uid)
        if isinstance(record, Claim) and record.retconned:
            amends = isinstance(previous, Claim) and (previous.uid, previous.until) == (record.uid, record.since)
            if not (amends and getattr(previous, "retconned", False)):
                opened.retconned.append(record.uid)

    def _attach(self, sources: Sequence[str], transaction: Transaction) -> None:
        transaction.run(_ATTACH, universe=self._universe, rows=sources)

    def _link(self, numbers: Sequence[int], afresh: bool, transaction: Transaction) -> None:
        for number in numbers:
            opened, commit = self._commits[number], {"universe": self._universe, "commit": number}
            if afresh:
                transaction.run(_UNLINK, **commit)
            transaction.run(_LINK, **commit)
            transaction.run_batched(_MERGE, opened.merged, **commit)
            transaction.run_batched(_RETCON, opened.retconned, **commit)


def _grouped(weighed: Sequence[tuple[T, int]]) -> Iterator[list[T]]:
    """Runs of items, each of about a batch's weight."""
    group: list[T] = []
    total = 0
    for item, weight in weighed:
        group.append(item)
        if (total := total + weight) >= BATCH:
            yield group
            group, total = [], 0
    if group:
        yield group
