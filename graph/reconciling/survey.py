"""A universe's present in memory, as its keepers see it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from cypher.statements import statement
from graph.canon.audience import Audience
from graph.canon.claims import Claim, Fact, Name, Placement
from graph.canon.entity import Entity
from graph.canon.records import Authority, Ending, EntityRecord, Record
from graph.canon.view import View
from graph.canon.vocabulary import placement_slot
from graph.canon.wording import sentence
from graph.gate.proposal import Author
from graph.store.database import BATCH, Database

_RECORDS = statement("queries/reconciling/records")
_LONGEST_QUOTED = 200
_DEEPEST = 50


def read_records(database: Database, view: View) -> Iterator[Record]:
    after = ""
    while rows := database.run(_RECORDS, ask=view.ask(), after=after, rows=BATCH):
        yield from (Record.from_row(row["record"]) for row in rows)
        after = rows[-1]["record"]["uid"]


def weight(claim: Claim) -> float:
    return Author(claim.author, Authority(claim.authority)).weight * claim.confidence


class Survey:
    def __init__(self, view: View, records: Iterable[Record]) -> None:
        self.now = view.at
        self.merged: dict[str, str] = {}
        # Those that were ever true or are to be, oldest first: by entity, and by slot in its own order.
        self.about: defaultdict[str, list[Claim]] = defaultdict(list)
        self.slots: defaultdict[str, list[Claim]] = defaultdict(list)
        parts: defaultdict[str, list[Record]] = defaultdict(list)
        endings: defaultdict[str, list[Ending]] = defaultdict(list)
        claims: list[Claim] = []
        for record in records:
            if isinstance(record, EntityRecord):
                parts[record.uid].append(record)
                self.merged |= {record.uid: record.merged_into} if record.merged_into else {}
            elif isinstance(record, Ending):
                endings[record.claim].append(record)
            elif isinstance(record, Claim) and not record.retconned:
                claims.append(record)
        claims.sort(key=lambda claim: claim.order)
        for claim in claims:
            if isinstance(claim, Name):
                parts[str(claim.subject)] += [claim, *endings.get(claim.uid, ())]
                continue
            for uid in claim.entities:
                self.about[uid].append(claim)
            if claim.slot and claim.has_begun(self.now):
                self.slots[claim.slot].append(claim)
        for held in self.slots.values():
            held.sort(key=lambda claim: str(claim.sequence))
        found = (Entity.of(its, view) for its in parts.values())
        self.entities = {each.uid: each for each in sorted(filter(None, found), key=lambda each: each.names[0].order)}
        self.named: defaultdict[str, dict[str, Name]] = defaultdict(dict)
        for entity in self.entities.values():
            for name in entity.names_in_use:
                self.named[name.key].setdefault(entity.uid, name)
        self.grounds = {uid for claim in claims for uid in claim.depends_on}
        settlements = (each for each in claims if isinstance(each, Fact) and each.settles)
        # The pairs that a keeper has kept as a mystery, or explained.
        self.settled = {
            frozenset(each.depends_on)
            for each in settlements
            if not each.has_ended(endings.get(each.uid, ()), self.now)
        }
        # A claim that ends for some, or later, is being seen to.
        self.current = [
            claim
            for claim in claims
            if not isinstance(claim, Name)
            and claim.has_begun(self.now)
            and not (claim.uid in endings or claim.has_ended((), self.now))
            and (claim.slot is None or self.slots[claim.slot][-1] is claim)
            and all(uid in self.entities for uid in claim.entities)
        ]
        self._parents = {each.subject: each.object for each in self.current if isinstance(each, Placement)}

    def name(self, uid: str) -> str:
        return self.entities[uid].name

    def quoted(self, claim: Claim, text: str | None = None) -> str:
        line = " ".join((text or sentence(claim, self.name)).split())
        return f"“{line[:_LONGEST_QUOTED]}…”" if len(line) > _LONGEST_QUOTED else f"“{line}”"

    def called(self, key: str) -> Name | None:
        """The name, if just one entity has it."""
        names = self.named.get(key, {})
        return next(iter(names.values())) if len(names) == 1 else None

    def was_placed(self, uid: str) -> bool:
        return any(claim.slot == placement_slot(uid) for claim in self.about.get(uid, ()))

    def ancestors(self, uid: str) -> list[str]:
        above: list[str] = []
        while (parent := self._parents.get(above[-1] if above else uid)) and len(above) < _DEEPEST:
            above.append(parent)
        return above

    def audience(self, claim: Claim) -> Audience:
        """Who can see a claim now: those it was told to, if they know of every entity in it."""
        seeing = claim.audience_at(self.now)
        for known in (self.entities[uid].audience_at(self.now) for uid in claim.entities if uid in self.entities):
            if not known.covers(seeing):
                seeing = known if seeing.covers(known) else Audience.of(known.characters & seeing.characters)
        return seeing

    def is_known_with(self, one: Claim, other: Claim) -> bool:
        """Whether all who see the other, or are going to, see the one."""
        is_pending = other.audience != other.audience_at(self.now)
        return self.audience(one).covers(other.audience if is_pending else self.audience(other))

    def open_names(self, entity: Entity) -> list[Name]:
        """Those that all who know of the entity know it by. To act on any other would give it away."""
        return [
            name
            for name in entity.names_in_use
            if name.uid not in entity.to_come and name.audience_at(self.now).covers(entity.audience)
        ]
