"""Structural balance: a triangle of alliances and enmities is stable if it has no enmity, or two."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from graph.network.ties import Tie


class TriangleKind(StrEnum):
    TORN = "TORN"
    ALL_ENEMIES = "ALL_ENEMIES"


class Triangle(NamedTuple):
    """In one that is torn, the first node is the ally of both the others."""

    kind: TriangleKind
    nodes: tuple[int, int, int]
    # The first with the second, the first with the third, and those two with each other.
    ties: tuple[Tie, Tie, Tie]


class Triangles:
    def __init__(self, ties: Sequence[Tie]) -> None:
        self._ties = {tie.ends: tie for tie in ties if tie.sign}
        self._allies: defaultdict[int, set[int]] = defaultdict(set)
        self._enemies: defaultdict[int, set[int]] = defaultdict(set)
        for (one, other), tie in self._ties.items():
            side = self._allies if tie.sign > 0 else self._enemies
            side[one].add(other)
            side[other].add(one)
        # Counted and not listed, since a few hundred nodes can make millions.
        self.stable = self._shared(1, self._allies) // 3 + self._shared(1, self._enemies)
        self.unstable = self._shared(-1, self._allies) + self._shared(-1, self._enemies) // 3

    def _shared(self, sign: int, side: defaultdict[int, set[int]]) -> int:
        return sum(len(side[one] & side[other]) for (one, other), tie in self._ties.items() if tie.sign == sign)

    @property
    def balance(self) -> float | None:
        return self.stable / (self.stable + self.unstable) if self.stable or self.unstable else None

    def each_unstable(self) -> Iterator[Triangle]:
        """Those that are torn come first, and of each kind those with the bitterest enmity."""
        enmities = sorted((tie for tie in self._ties.values() if tie.sign < 0), key=lambda tie: -tie.margin)
        for tie in enmities:
            one, other = tie.ends
            for ally in sorted(self._allies[one] & self._allies[other]):
                yield self._triangle(TriangleKind.TORN, ally, one, other)
        rank = {tie: at for at, tie in enumerate(enmities)}
        for tie in enmities:
            one, other = tie.ends
            for enemy in sorted(self._enemies[one] & self._enemies[other]):
                triangle = self._triangle(TriangleKind.ALL_ENEMIES, *sorted((one, other, enemy)))
                if min(triangle.ties, key=rank.__getitem__) is tie:
                    yield triangle

    def _triangle(self, kind: TriangleKind, *nodes: int) -> Triangle:
        first, second, third = nodes
        ties = self._between(first, second), self._between(first, third), self._between(second, third)
        return Triangle(kind, (first, second, third), ties)

    def _between(self, one: int, other: int) -> Tie:
        return self._ties[min(one, other), max(one, other)]
