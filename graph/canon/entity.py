"""An entity as one view has it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from graph.canon.audience import NOBODY, Audience
from graph.canon.claims import Name
from graph.canon.records import Ending, EntityRecord, Record
from graph.canon.view import View
from graph.time.times import BEGINNING


@dataclass(frozen=True, eq=False)
class Entity:
    record: EntityRecord
    # The names that the view has. There is always one, and the first is the one that it goes by.
    names: tuple[Name, ...]
    ended: frozenset[str]
    # Those not yet given or not yet learnt at the view's time. They find the entity, but are not listed.
    to_come: frozenset[str]

    @classmethod
    def of(cls, records: Iterable[Record], view: View) -> "Entity | None":
        """From an entity's record, its names and their endings. None if the view has no such entity."""
        record, names, endings = None, [], []
        for each in records:
            if isinstance(each, EntityRecord):
                record = each
            elif isinstance(each, Name) and not each.retconned:
                names.append(each)
            elif isinstance(each, Ending):
                endings.append(each)
        if record is None or record.is_tombstone or not names:
            return None
        names.sort(key=lambda name: _precedence(name, view), reverse=True)
        ended = (name for name in names if name.has_ended((e for e in endings if e.claim == name.uid), view.at))
        to_come = (name for name in names if not (name.has_begun(view.at) and _is_heard(name, view)))
        return cls(record, tuple(names), frozenset(name.uid for name in ended), frozenset(name.uid for name in to_come))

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
            if name.uid not in self.to_come or name is self.names[0]:
                spellings.setdefault(name.key, str(name.text))
        return list(spellings.values())[1:]

    def called(self, key: str) -> list[Name]:
        return [name for name in self.names_in_use if name.key == key]

    @property
    def audience(self) -> Audience:
        return reduce(or_, (name.audience for name in self.names), NOBODY)

    def audience_at(self, instant: int) -> Audience:
        return reduce(or_, (name.audience_at(instant) for name in self.names), NOBODY)


def _is_heard(name: Name, view: View) -> bool:
    # A character's view leaves a record only their own revelations.
    return view.sees_all or not name.told_at or min(name.told_at) <= view.heard


def _precedence(name: Name, view: View) -> tuple[bool, int, int, int, str]:
    """The last name given by then, or else the first to come, or else an alias. As fragments/precedence.cypher."""
    moment, rank = BEGINNING if name.moment is None else name.moment, name.rank or 0
    place = (0, 0) if rank < 0 else (2, moment) if moment <= view.at else (1, -moment)
    return _is_heard(name, view), *place, rank, name.uid
