"""An entity as one view has it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from graph.canon.audience import NOBODY, Audience
from graph.canon.claims import Name
from graph.canon.records import Ending, EntityRecord, Record


@dataclass(frozen=True, eq=False)
class Entity:
    record: EntityRecord
    # The names that the view has, highest rank first. There is always one.
    names: tuple[Name, ...]
    ended: frozenset[str]

    @classmethod
    def of(cls, records: Iterable[Record]) -> "Entity | None":
        """From an entity's record, its names and their endings. None if the view has no such entity."""
        record, names, ended = None, [], set()
        for each in records:
            if isinstance(each, EntityRecord):
                record = each
            elif isinstance(each, Name) and not each.retconned:
                names.append(each)
            elif isinstance(each, Ending):
                ended.add(each.claim)
        if record is None or record.is_tombstone or not names:
            return None
        names.sort(key=lambda name: (name.rank, name.uid), reverse=True)
        return cls(record, tuple(names), frozenset(ended))

    @property
    def uid(self) -> str:
        return self.record.uid

    @property
    def kind(self) -> str:
        return self.record.kind

    @property
    def name(self) -> str:
        return str(self.names[0].text)

    @cached_property
    def names_in_use(self) -> list[Name]:
        """Its name, then its aliases and former names that have not ended, oldest first."""
        others = [name for name in self.names[1:] if name.uid not in self.ended]
        return [self.names[0], *sorted(others, key=lambda name: name.order)]

    @cached_property
    def aliases(self) -> list[str]:
        spellings: dict[str, str] = {}
        for name in self.names_in_use:
            spellings.setdefault(name.key, str(name.text))
        return list(spellings.values())[1:]

    def called(self, key: str) -> list[Name]:
        return [name for name in self.names_in_use if name.key == key]

    @property
    def audience(self) -> Audience:
        return reduce(or_, (name.audience for name in self.names), NOBODY)
