"""A long text, cut into numbered pages."""

from dataclasses import dataclass

from api.console.visits import Visit

LENGTH = 100


@dataclass(frozen=True)
class Leaf:
    number: int
    last: int

    @classmethod
    def of(cls, visit: Visit, length: int, position: int | None) -> "Leaf":
        """The one that holds a position, or else the one that the address asks for."""
        last = max(length - 1, 0) // LENGTH + 1
        number = (visit.query.whole("page") or 1) if position is None else position // LENGTH + 1
        return cls(min(max(number, 1), last), last)

    @property
    def start(self) -> int:
        return (self.number - 1) * LENGTH
