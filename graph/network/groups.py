"""Blocs and communities: ways of parting a network's nodes."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from graph.network.frustration import best_parting, effort_for
from graph.network.networks import Network
from graph.network.ties import LIGHTEST, Tie

# Weights become whole numbers up to this, so that no sum is rounded.
_GRAIN = 1_000_000


@dataclass(frozen=True, eq=False)
class Grouping:
    """Largest first, and numbered from 1. In each, the best connected node comes first."""

    network: Network
    groups: list[list[int]]

    @classmethod
    def of(cls, network: Network, labels: Iterable[tuple[int, Hashable]]) -> "Grouping":
        groups: defaultdict[Hashable, list[int]] = defaultdict(list)
        for node, label in sorted(labels, key=lambda each: (-network.tie_counts[each[0]], each[0])):
            groups[label].append(node)
        return cls(network, sorted(groups.values(), key=len, reverse=True))

    @cached_property
    def numbers(self) -> dict[int, int]:
        return {node: number for number, group in enumerate(self.groups, 1) for node in group}

    @cached_property
    def opposed(self) -> Mapping[int, set[int]]:
        """For each group, the others with which it has an enmity."""
        opposed: defaultdict[int, set[int]] = defaultdict(set)
        for one, other in (self._sides(tie) for tie in self.network.ties if tie.sign < 0):
            if one != other:
                opposed[one].add(other)
                opposed[other].add(one)
        return dict(opposed)

    @property
    def strained(self) -> list[Tie]:
        """Enmities within a group, and alliances across two."""
        return [tie for tie in self.network.ties if tie.sign and (len(set(self._sides(tie))) == 1) == (tie.sign < 0)]

    def _sides(self, tie: Tie) -> tuple[int, int]:
        return self.numbers[tie.ends[0]], self.numbers[tie.ends[1]]


def find_blocs(network: Network, weighted: bool) -> Grouping:
    """Of the nodes that have an alliance or an enmity. Each bloc is held together by alliances."""
    ties = [tie for tie in network.ties if tie.sign]
    graph, effort = _signed(ties, weighted), effort_for(len(ties))
    labels: dict[int, Hashable] = {}
    # No best bloc reaches beyond a chain of alliances, so each such camp is a problem of its own.
    for camp in _camps(graph, dict.fromkeys(graph)):
        place = {node: at for at, node in enumerate(camp)}
        within = [{place[other]: weight for other, weight in graph[node].items() if other in place} for node in camp]
        labels |= {node: (camp[0], label) for node, label in zip(camp, best_parting(within, effort), strict=True)}
    return Grouping.of(network, ((node, bloc[0]) for bloc in _camps(graph, labels) for node in bloc))


def _signed(ties: Sequence[Tie], weighted: bool) -> dict[int, dict[int, int]]:
    heaviest = max([LIGHTEST, *(tie.margin for tie in ties)])
    graph: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for tie in ties:
        weight = max(round(tie.margin / heaviest * _GRAIN), 1) if weighted else 1
        # An enmity weighs a hair more, too little to outweigh any tie: of equal partings, one that parts enemies wins.
        one, other = tie.ends
        graph[one][other] = graph[other][one] = tie.sign * weight * (len(ties) + 1) - (tie.sign < 0)
    return dict(graph)


def _camps(graph: Mapping[int, Mapping[int, int]], labels: Mapping[int, Hashable]) -> Iterator[list[int]]:
    """The sets of nodes with one label that alliances among themselves connect."""
    seen: set[int] = set()
    for start in sorted(graph):
        if start not in seen:
            camp = [start]
            seen.add(start)
            for node in camp:
                allies = [
                    other
                    for other, weight in graph[node].items()
                    if weight > 0 and other not in seen and labels[other] == labels[node]
                ]
                seen.update(allies)
                camp += allies
            yield sorted(camp)
