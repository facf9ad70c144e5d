"""A universe's present at the clock of its last commit, worked out from its open records alone."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from cypher.statements import statement
from graph.canon.claims import Claim, Name, Placement, Relationship
from graph.canon.entity import Entity
from graph.canon.records import Ending, EntityRecord, Record
from graph.gate.projection import edge_row, entity_row
from graph.store.database import BATCH, Database, Row
from graph.time.reads import views_at
from graph.universes.models import Universe

_RECORDS = statement("queries/audit/records")


def stored_records(database: Database, universe: str) -> Iterator[Row]:
    """Every record with the edges that leave it, by id and then by commit."""
    uid, since = "", 0
    while rows := database.run(_RECORDS, universe=universe, uid=uid, since=since, rows=BATCH):
        yield from rows
        uid, since = rows[-1]["record"]["uid"], rows[-1]["record"]["since"]


class Present:
    def __init__(self, database: Database, universe: Universe) -> None:
        self.universe = universe.uid
        (self.view,) = views_at(database, [(universe.uid, universe.head)])
        self.identities: set[str] = set()
        self._parts: defaultdict[str, list[Record]] = defaultdict(list)
        self._endings: defaultdict[str, list[Ending]] = defaultdict(list)
        self._slots: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self._ties: dict[str, Placement | Relationship] = {}

    def add(self, record: Record) -> None:
        if isinstance(record, EntityRecord):
            self.identities.add(record.uid)
        if record.until is not None:
            return
        if isinstance(record, EntityRecord):
            self._parts[record.uid].append(record)
        elif isinstance(record, Ending):
            self._endings[record.claim].append(record)
        elif isinstance(record, Claim) and not record.retconned:
            if record.slot:
                self._slots[record.slot].append((str(record.sequence), record.uid))
            if isinstance(record, Name):
                self._parts[str(record.subject)].append(record)
            elif isinstance(record, Placement | Relationship) and record.has_begun(self.view.at):
                self._ties[record.uid] = record

    def entity(self, uid: str) -> Entity | None:
        parts = self._parts.get(uid, [])
        return Entity.of([*parts, *(ending for part in parts for ending in self._endings.get(part.uid, ()))], self.view)

    def nameless(self) -> list[str]:
        records = (part for parts in self._parts.values() for part in parts if isinstance(part, EntityRecord))
        return [record.uid for record in records if not record.is_tombstone and self.entity(record.uid) is None]

    def placements(self) -> dict[str, Placement]:
        begun = ([claim for claim in claims if claim[1] in self._ties] for claims in self._slots.values())
        last = (self._ties[max(claims)[1]] for claims in begun if claims)
        return {str(each.subject): each for each in last if isinstance(each, Placement) and self._lasts(each)}

    def _lasts(self, claim: Claim) -> bool:
        return not claim.has_ended(self._endings.get(claim.uid, ()), self.view.at)

    def supersessions(self) -> set[tuple[str, str]]:
        return {
            (later, earlier) for claims in self._slots.values() for (_, earlier), (_, later) in pairwise(sorted(claims))
        }

    def places(self) -> list[Row]:
        return [{"slot": slot, "sequence": at} for slot, claims in self._slots.items() for at, _ in claims]

    def projected_entities(self) -> list[Row]:
        return [entity_row(self.universe, uid, self.entity(uid), self.view.at) for uid in sorted(self.identities)]

    def projected_edges(self) -> list[Row]:
        ties = (tie for tie in self._ties.values() if isinstance(tie, Relationship) and self._lasts(tie))
        return [edge_row(claim, self.view.at) for claim in (*self.placements().values(), *ties) if claim.object]
