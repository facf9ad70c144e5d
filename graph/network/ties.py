"""A network: entities, and at most one undirected tie between any two."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import fsum, isclose
from typing import NamedTuple

# Sums of weights must stay finite, and so must a weight's inverse.
LIGHTEST, HEAVIEST = 1e-9, 1e12


class Stance(StrEnum):
    FRIENDLY = "FRIENDLY"
    HOSTILE = "HOSTILE"
    MIXED = "MIXED"
    NEUTRAL = "NEUTRAL"


class Node(NamedTuple):
    uid: str
    name: str
    kind: str
    secret: bool


class Said(NamedTuple):
    """A claim that joins two entities."""

    uid: str
    subject: str
    object: str
    type: str
    weight: float | None
    order: int
    secret: bool

    @property
    def strength(self) -> float:
        return 1.0 if self.weight is None else min(abs(self.weight), HEAVIEST)


class Strand(NamedTuple):
    """What one claim adds to a tie. Its ends are the claim's own, or factions of theirs that share its weight."""

    said: Said
    source: str
    target: str
    share: float = 1.0

    @property
    def is_rolled_up(self) -> bool:
        return (self.source, self.target) != (self.said.subject, self.said.object)


def weight_of(strands: Iterable[Strand]) -> float:
    """One type between two entities counts once, at its heaviest, however often and whichever way it is said."""
    heaviest: dict[tuple[str, ...], float] = {}
    for said, _, _, share in strands:
        key = said.type, *sorted((said.subject, said.object))
        heaviest[key] = max(heaviest.get(key, 0.0), said.strength * share)
    return fsum(heaviest.values())


@dataclass(frozen=True, eq=False, slots=True)
class Tie:
    # Places among the network's nodes, the lower first.
    ends: tuple[int, int]
    strands: Sequence[Strand]
    weight: float
    stance: Stance
    # By how much the side that decides its stance outweighs the other.
    margin: float

    @classmethod
    def of(cls, ends: tuple[int, int], strands: Sequence[Strand], sign: Callable[[str], int]) -> "Tie":
        weight = weight_of(strands)
        if not (signed := [each for each in strands if sign(each.said.type)]):
            return cls(ends, strands, weight, Stance.NEUTRAL, 0.0)
        # A treaty stands, whatever the members think of each other.
        deciding = [each for each in signed if not each.is_rolled_up] or signed
        friendly, hostile = ([each for each in deciding if sign(each.said.type) == side] for side in (1, -1))
        pro, con = weight_of(friendly), weight_of(hostile)
        if friendly and hostile and isclose(pro, con):
            return cls(ends, strands, weight, Stance.MIXED, 0.0)
        return cls(
            ends, strands, weight, Stance.FRIENDLY if pro > con or not hostile else Stance.HOSTILE, abs(pro - con)
        )

    @property
    def sign(self) -> int:
        return (self.stance is Stance.FRIENDLY) - (self.stance is Stance.HOSTILE)

    @property
    def types(self) -> list[str]:
        return sorted({each.said.type for each in self.strands})


def weave(
    entities: Mapping[str, Node], strands: Iterable[Strand], sign: Callable[[str], int]
) -> tuple[list[Node], list[Tie]]:
    """The entities that have a tie, in the order given, and their ties in the order of their ends."""
    kept = [each for each in strands if each.source != each.target]
    tied = {uid for each in kept for uid in (each.source, each.target)}
    nodes = [node for uid, node in entities.items() if uid in tied]
    place = {node.uid: at for at, node in enumerate(nodes)}
    pairs: defaultdict[tuple[int, int], list[Strand]] = defaultdict(list)
    for each in sorted(kept, key=lambda each: each.said.order):
        one, other = place[each.source], place[each.target]
        pairs[min(one, other), max(one, other)].append(each)
    return nodes, [Tie.of(ends, pairs[ends], sign) for ends in sorted(pairs)]
