"""Canon as it would be after some changes: what is stored, loaded as needed, under what is written."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from cypher.statements import statement
from graph.canon.claims import Claim, Name, Placement
from graph.canon.entity import Entity
from graph.canon.records import Ending, EntityRecord, Record
from graph.canon.tree import PLACEMENTS_ABOVE
from graph.canon.view import View
from graph.canon.vocabulary import name_slot, placement_slot
from graph.errors import ErrorCode, refusal
from graph.gate.draft_clock import DraftClock
from graph.gate.lookups import By, keys_of
from graph.gate.slots import Slots
from graph.store.database import Database, Row
from graph.time.times import END_OF_TIME

R = TypeVar("R", bound=Record)
Effect = tuple[Record | None, Record | None]

_LAST_IN_SLOT = statement("queries/draft/last_in_slot")
_CROSSED = statement("queries/draft/crossed")
_MOST_CLAIMS = 1 << 20


class Draft:
    """Never writes to the database, so staging and committing share it."""

    def __init__(self, database: Database, view: View) -> None:
        self.database, self.view, self.number = database, view, view.head + 1
        self.stored: dict[str, Record] = {}
        self.written: dict[str, Record | None] = {}
        self.minted: set[str] = set()
        self.clock = DraftClock(database, view, self.written)
        self._slots = Slots()
        self._index: defaultdict[tuple[By, str], dict[str, None]] = defaultdict(dict)
        self._loaded: set[tuple[By, str]] = set()
        # Each as it was at an instant, since the clock may move between two changes.
        self._entities: dict[str, tuple[int, Entity | None]] = {}
        self._journal: dict[str, Record | None] = {}
        self._crossed: dict[tuple[int, int], list[Claim]] = {}
        self._position = 0

    # Loading. Lookups load what they lack; loading ahead turns many round trips into one.

    def read_from(self, database: Database) -> None:
        self.database = self.clock.database = database

    def load(self, by: By, keys: Iterable[str]) -> None:
        wanted = {key: None for key in keys if (by, key) not in self._loaded and (by is By.NAME or self._is_old(key))}
        if not wanted:
            return
        view = self.view.ask()
        for rows in self.database.ask(by.value, [view | {"key": key, "uid": key} for key in wanted]):
            for row in rows:
                records = self.view.records([*row["records"], filter(None, [row.get("tombstone")])])
                self.remember(records)
                if by in (By.ENTITY, By.NAME):
                    for uid in (record.uid for record in records if isinstance(record, EntityRecord)):
                        self._loaded |= {(By.ENTITY, uid), (By.SLOT, name_slot(uid))}
        self._loaded.update((by, key) for key in wanted)

    def _is_old(self, key: str) -> bool:
        """Whether anything can be stored under an id or a slot."""
        return key.partition("/")[0] not in self.minted

    def load_above(self, entities: Iterable[str]) -> None:
        uids, present = [uid for uid in entities if uid not in self.minted], self.present
        for rows in self.database.ask(PLACEMENTS_ABOVE, [present.ask(uids=uids)] if uids else []):
            for row in rows:
                self._found_last(placement_slot(row["uid"]), present.at, [row])

    def load_slots(self, asks: Iterable[tuple[str, int]]) -> None:
        """Load what it takes to know the last claim of each slot by an instant."""
        wanted = [ask for ask in asks if (By.SLOT, ask[0]) not in self._loaded]
        # Only where the draft has altered a stored claim can an earlier one come to the end.
        self.load(By.SLOT, (slot for slot, _ in wanted if slot in self._slots.altered))
        wanted = [ask for ask in wanted if ask[0] not in self._slots.altered]
        # The very last claim nearly always answers, and goes on answering while the clock advances.
        self._seek((slot, END_OF_TIME) for slot, at in wanted if not self._slots.is_known(slot, at))
        self._seek(wanted)

    def _seek(self, asks: Iterable[tuple[str, int]]) -> None:
        wanted = [ask for ask in dict.fromkeys(asks) if self._is_old(ask[0]) and not self._slots.is_known(*ask)]
        views = {at: replace(self.view, at=at).ask() for at in {at for _, at in wanted}}
        questions = [views[at] | {"key": slot} for slot, at in wanted]
        for (slot, at), rows in zip(wanted, self.database.ask(_LAST_IN_SLOT, questions), strict=True):
            self._found_last(slot, at, rows)

    def _found_last(self, slot: str, at: int, rows: list[Row]) -> None:
        records = [record for row in rows for record in self.view.records(row["records"])]
        self.remember(records)
        self._slots.note_sought(slot, at, records[0].moment if records else None)

    def crossed(self) -> list[Claim]:
        """The names, placements and relationships that the clock passes on its way from the last commit's."""
        after, through = sorted((self.view.clock.committed, self.clock.instant))
        if after != through and (after, through) not in self._crossed:
            (rows,) = self.database.ask(_CROSSED, [self.view.ask(after=after, through=through)])
            found = [self.view.records(row["records"]) for row in rows]
            self.remember(record for records in found for record in records)
            self._crossed[after, through] = [claim for claim, *_ in found if isinstance(claim, Claim)]
        return self._crossed.get((after, through), [])

    def remember(self, records: Iterable[Record]) -> None:
        for record in records:
            if self.stored.setdefault(record.uid, record) is record:
                self._enter(record)
                self._loaded.add((By.ID, record.uid))

    def _enter(self, record: Record) -> None:
        for key in keys_of(record):
            self._index[key][record.uid] = None
        if isinstance(record, Claim):
            self._slots.enter(record)

    # Reading

    @property
    def present(self) -> View:
        """The view at the draft's own clock. What the proposer has heard does not move with it."""
        return self.view if self.view.at == self.clock.instant else replace(self.view, at=self.clock.instant)

    def peek(self, uid: str) -> Record | None:
        return self.written[uid] if uid in self.written else self.stored.get(uid)

    def get(self, declared: type[R], uid: str) -> R | None:
        if uid not in self.written:
            self.load(By.ENTITY if declared is EntityRecord else By.ID, [uid])
        record = self.peek(uid)
        return record if isinstance(record, declared) else None

    def find(self, declared: type[R], by: By, key: str, load: bool = True) -> list[R]:
        if load and (by, key) not in self._loaded:
            self.load(by, [key])
        records = [
            record
            for uid in self._index.get((by, key), ())
            # One that was written may have lost the key since.
            if isinstance(record := self.peek(uid), declared)
            and (uid not in self.written or (by, key) in keys_of(record))
        ]
        if by in (By.REFERENCE, By.GROUND):  # A reviewer is shown these, and the database has them in no order.
            records.sort(key=lambda record: getattr(record, "order", 0))
        return records

    def endings(self, claim: Claim) -> list[Ending]:
        return self.find(Ending, By.ID, claim.uid, load=False)

    def has_ended(self, claim: Claim, at: int | None = None) -> bool:
        return claim.has_ended(self.endings(claim), self.clock.instant if at is None else at)

    def holds(self, claim: Claim) -> bool:
        """Whether a claim that has no slot is true at the draft's clock."""
        return not claim.retconned and claim.has_begun(self.clock.instant) and not self.has_ended(claim)

    def with_id(self, uid: str) -> Entity | None:
        if (known := self._entities.get(uid)) and known[0] == self.clock.instant:
            return known[1]
        record = self.get(EntityRecord, uid)
        if record is None or record.merged_into:
            return self.with_id(record.merged_into) if record and record.merged_into else None
        names = self.find(Name, By.ENTITY, uid)
        entity = Entity.of([record, *names, *(end for name in names for end in self.endings(name))], self.present)
        self._entities[uid] = self.clock.instant, entity
        return entity

    def named(self, key: str) -> list[Entity]:
        subjects = dict.fromkeys(str(name.subject) for name in self.find(Name, By.NAME, key))
        return [entity for uid in subjects if (entity := self.with_id(uid)) and entity.called(key)]

    def name_of(self, uid: str) -> str:
        """An entity's name, or the one it had before this draft removed it."""
        entity = self.with_id(uid)
        if entity is None or entity.uid != uid:
            before = (self.stored.get(each) for each in (uid, *self._index.get((By.ENTITY, uid), ())))
            entity = Entity.of(filter(None, before), self.view) or entity
        return entity.name if entity else uid

    def last(self, slot: str, at: int | None = None) -> Claim | None:
        """The last claim in a slot by an instant, or by the clock, ended or not."""
        at = self.clock.instant if at is None else at
        if slot in self._slots.altered or (self._is_old(slot) and not self._slots.is_known(slot, at)):
            self.load_slots([(slot, at)])
        return self._slots.last(slot, at, self.peek)

    def is_alone(self, claim: Claim) -> bool:
        """Whether a new claim is known to be the only one in its slot."""
        slot = str(claim.slot)
        is_whole = not self._is_old(slot) or self._slots.is_known(slot, END_OF_TIME)
        return is_whole and claim.uid not in self.stored and self._slots.count(slot) == 1

    def holder(self, slot: str, at: int | None = None) -> Claim | None:
        last = self.last(slot, at)
        return last if last and not self.has_ended(last, at) else None

    def placement_of(self, entity: str) -> Placement | None:
        holder = self.holder(placement_slot(entity))
        return holder if isinstance(holder, Placement) else None

    # Writing

    def next_order(self) -> int:
        """The low bits are left for a claim's replacements, which stand right after it."""
        self._position += 1
        if self._position >= _MOST_CLAIMS:
            raise refusal(ErrorCode.TOO_LARGE, f"One commit makes fewer than {_MOST_CLAIMS:,} claims.")
        return self.number << 32 | self._position << 12

    def put(self, record: Record) -> None:
        """Open a record that nothing else holds, in place of any under its id."""
        record.universe, record.since, record.until = self.view.universe, self.number, None
        record.derive()
        self._journal.setdefault(record.uid, self.peek(record.uid))
        self._set(record.uid, record)

    def close(self, uid: str) -> None:
        self._journal.setdefault(uid, self.peek(uid))
        self._set(uid, None)

    def _set(self, uid: str, record: Record | None) -> None:
        before, self.written[uid] = self.peek(uid), record
        for changed in (before, record):
            part = self.peek(changed.claim) if isinstance(changed, Ending) else changed
            if isinstance(part, Name | EntityRecord):
                self._entities.pop(str(part.subject) if isinstance(part, Name) else part.uid, None)
        if uid in self.stored:
            self._slots.altered.update(filter(None, (getattr(each, "slot", None) for each in (before, record))))
        if record:
            self._enter(record)
        self.clock.follow(before, record)

    def pending(self) -> list[Effect]:
        """What has been written since the last `keep` or `undo`."""
        return _differing((before, self.written[uid]) for uid, before in self._journal.items())

    def keep(self) -> None:
        self.clock.keep()
        self._journal = {}

    def undo(self) -> None:
        for uid, before in self._journal.items():
            self._set(uid, before)
        self.clock.undo()
        self._journal = {}

    def effects(self) -> list[Effect]:
        """Each record to close and the one to open in its place."""
        return _differing((self.stored.get(uid), after) for uid, after in self.written.items())


def _differing(effects: Iterable[Effect]) -> list[Effect]:
    return [(before, after) for before, after in effects if (not before.says_the_same(after) if before else after)]
