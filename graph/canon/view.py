"""One consistent way of looking at a universe."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from graph.canon.audience import ALL, Audience, Revelation, told
from graph.canon.records import Record
from graph.canon.vocabulary import sequence
from graph.time.clock import Clock
from graph.time.times import BEGINNING, Time

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class View:
    """A universe as recorded at a commit and as true at a story time: all of it, or what some characters know."""

    universe: str
    head: int
    sees_all: bool = True
    knowers: tuple[str, ...] = ()
    clock: Clock = Clock()  # noqa: RUF009 - it is frozen
    # The instant whose truth it shows, and the last at which a revelation counts.
    at: int = BEGINNING
    heard: int = BEGINNING
    # Whether it has only what every one of its knowers knows, and not what any does.
    in_common: bool = False

    @classmethod
    def present(cls, universe: str, head: int, clock: Clock) -> "View":
        return cls(universe, head, clock=clock, at=clock.instant, heard=clock.instant)

    @property
    def known(self) -> int:
        """Names count from then, so that looking back hides no entity."""
        return max(self.heard, self.clock.instant)

    def as_keeper(self) -> "View":
        return replace(self, sees_all=True, knowers=(), in_common=False)

    def common_to(self, characters: Iterable[str]) -> "View":
        """What all of some characters know. With none, what is public."""
        knowers = tuple(sorted(set(characters)))
        return replace(self, sees_all=False, knowers=knowers, in_common=len(knowers) > 1)

    def hears(self, audience: Audience) -> bool:
        if self.sees_all or not audience.secret:
            return True
        return (all if self.in_common else any)(each in audience.characters for each in self.knowers)

    def show(self, time: Time | None) -> str | None:
        return self.clock.reckoning.show(time) if time else None

    def ask(self, **question: Any) -> dict[str, Any]:
        """A question for a statement, with the view in the form that the fragments read."""
        return {
            "universe": self.universe,
            "head": self.head,
            "all": self.sees_all,
            "knowers": self.knowers,
            "circles": [[each] for each in self.knowers] if self.in_common else [self.knowers],
            "at": self.at,
            # In a slot, nothing from here on has both been committed and begun.
            "upto": sequence(self.at, (self.head + 1) << 32),
            "heard": self.heard,
            "known": self.known,
        } | question

    def record(self, declared: type[R], row: Mapping[str, Any]) -> R:
        """A record as this view has it. Who else knows a secret, or is going to, is itself a secret."""
        if not self.sees_all and "told_to" in row:
            every = map(Revelation, row["told_to"], row["told_at"], row["told_precision"])
            own = (each for each in every if each.hearer in (ALL, *self.knowers) and each.moment <= self.known)
            row = {**row, **told(own)}
        elif not self.sees_all and "known_to" in row:
            row = {**row, "known_to": [uid for uid in row["known_to"] if uid in self.knowers]}
        return declared.from_row(row)

    def records(self, groups: Iterable[Iterable[Mapping[str, Any]]]) -> list[Record]:
        return [self.record(Record, row) for group in groups for row in group]
