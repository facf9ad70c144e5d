"""How a network differs from what it was at another commit or story time."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import isclose
from typing import NamedTuple

from graph.canon.entity_reads import entities_by_id
from graph.network.balance import Triangle, Triangles
from graph.network.groups import Grouping
from graph.network.networks import Network
from graph.network.ties import Tie
from graph.store.database import Database

# Less than this is the rounding of a score.
_DECIMALS = 9


class TieChangeKind(StrEnum):
    TURNED = "TURNED"
    MADE = "MADE"
    BROKEN = "BROKEN"
    ALTERED = "ALTERED"


class TieChange(NamedTuple):
    kind: TieChangeKind
    before: Tie | None
    after: Tie | None


class Pair(NamedTuple):
    """One entity's places in the two networks."""

    before: int | None
    after: int | None


class Shift(NamedTuple):
    node: Pair
    before: float
    after: float

    @property
    def by(self) -> float:
        return round(self.after - self.before, _DECIMALS)


class Move(NamedTuple):
    nodes: list[Pair]
    # The numbers of blocs.
    before: int | None
    after: int | None


@dataclass(frozen=True, eq=False)
class Comparison:
    before: Network
    after: Network
    # The later place of each earlier node that has one.
    later: dict[int, int]

    @property
    def nodes(self) -> list[Pair]:
        earlier = {after: before for before, after in self.later.items()}
        gone = (Pair(node, None) for node in range(len(self.before.nodes)) if node not in self.later)
        return [*(Pair(earlier.get(node), node) for node in range(len(self.after.nodes))), *gone]

    @cached_property
    def ties(self) -> list[TieChange]:
        """By kind, and then by name."""
        left, changes = {frozenset(tie.ends): tie for tie in self.after.ties}, []
        for old in self.before.ties:
            if (new := left.pop(self._now(old.ends), None)) is None:
                changes.append(TieChange(TieChangeKind.BROKEN, old, None))
            elif new.stance != old.stance:
                changes.append(TieChange(TieChangeKind.TURNED, old, new))
            elif new.types != old.types or not isclose(new.weight, old.weight):
                changes.append(TieChange(TieChangeKind.ALTERED, old, new))
        changes += [TieChange(TieChangeKind.MADE, None, new) for new in left.values()]
        return [change for kind in TieChangeKind for change in changes if change.kind is kind]

    def shifts(self, before: Sequence[float], after: Sequence[float], direction: int) -> list[Shift]:
        """The rises, or with -1 the falls, greatest first. An entity with no tie scores 0."""
        shifts = (
            Shift(
                node,
                0.0 if node.before is None else before[node.before],
                0.0 if node.after is None else after[node.after],
            )
            for node in self.nodes
        )
        return sorted((each for each in shifts if each.by * direction > 0), key=lambda each: -abs(each.by))

    def moves(self, before: Grouping, after: Grouping) -> list[Move]:
        """A bloc goes on as the one that has most of its members. To stand alone is to be in none."""
        ways: defaultdict[tuple[int | None, int | None], list[Pair]] = defaultdict(list)
        for node in self.nodes:
            ways[_bloc(before, node.before), _bloc(after, node.after)].append(node)
        ways.pop((None, None), None)
        ended: set[int] = set()
        begun: set[int] = set()
        for (old, new), _ in Counter({way: len(nodes) for way, nodes in ways.items()}).most_common():
            if old and new and old not in ended and new not in begun:
                ended.add(old)
                begun.add(new)
                del ways[old, new]
        # Those who changed sides matter more than those who came or went.
        ordered = sorted(ways, key=lambda way: (None in way, -len(ways[way])))
        return [Move(ways[way], *way) for way in ordered]

    def newly_unstable(self, after: Triangles) -> Iterator[Triangle]:
        signs = {self._now(tie.ends): tie.sign for tie in self.before.ties}
        for triangle in after.each_unstable():
            first, second, third = (signs.get(frozenset(tie.ends), 0) for tie in triangle.ties)
            if first * second * third >= 0:
                yield triangle

    def _now(self, nodes: Sequence[int]) -> frozenset[int]:
        return frozenset(self.later.get(node, -1) for node in nodes)


def _bloc(blocs: Grouping, node: int | None) -> int | None:
    number = None if node is None else blocs.numbers.get(node)
    return number if number and len(blocs.groups[number - 1]) > 1 else None


def compare(database: Database, before: Network, after: Network) -> Comparison:
    """A duplicate that was merged goes on as its survivor, unless that was in the network already."""
    places = {node.uid: at for at, node in enumerate(after.nodes)}
    later = {at: places.pop(node.uid) for at, node in enumerate(before.nodes) if node.uid in places}
    gone = [at for at in range(len(before.nodes)) if at not in later] if places else []
    survivors = entities_by_id(database, [(after.scope.view, before.nodes[at].uid) for at in gone])
    for at, survivor in zip(gone, survivors, strict=True):
        if survivor and survivor.uid in places:
            later[at] = places.pop(survivor.uid)
    return Comparison(before, after, later)
