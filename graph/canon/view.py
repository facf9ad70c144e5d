"""One consistent way of looking at a universe."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from graph.canon.records import Record

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class View:
    """A universe as recorded at a commit: all of it, or what is public or known to some characters."""

    universe: str
    head: int
    sees_all: bool = True
    knowers: tuple[str, ...] = ()

    def ask(self, **question: Any) -> dict[str, Any]:
        """A question for a statement, with the view in the form that the fragments read."""
        return {
            "universe": self.universe,
            "head": self.head,
            "all": self.sees_all,
            "knowers": self.knowers,
        } | question

    def record(self, declared: type[R], row: Mapping[str, Any]) -> R:
        """A record as this view has it. Who else knows a secret is itself a secret."""
        if not self.sees_all and "known_to" in row:
            row = {**row, "known_to": [uid for uid in row["known_to"] if uid in self.knowers]}
        return declared.from_row(row)

    def records(self, groups: Iterable[Iterable[Mapping[str, Any]]]) -> list[Record]:
        return [self.record(Record, row) for group in groups for row in group]
