"""Chooses among ways of parting a network into communities."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import fsum

from graph.network.ties import LIGHTEST, Tie


def tightest(ties: Sequence[Tie], partings: Iterable[Sequence[float]], weighted: bool) -> list[float]:
    """The labels with the highest modularity, once each community that is in pieces has been split."""
    return max((_split(ties, each) for each in partings), key=lambda labels: _modularity(ties, labels, weighted))


def _split(ties: Sequence[Tie], labels: Sequence[float]) -> list[float]:
    from networkx.utils import UnionFind

    pieces: UnionFind[int] = UnionFind()
    for one, other in (tie.ends for tie in ties):
        if labels[one] == labels[other]:
            pieces.union(one, other)
    return [pieces[node] for node in range(len(labels))]


def _modularity(ties: Sequence[Tie], labels: Sequence[float], weighted: bool) -> float:
    inside, reach = 0.0, defaultdict[float, float](float)
    for tie in ties:
        weight = max(tie.weight, LIGHTEST) if weighted else 1.0
        one, other = (labels[end] for end in tie.ends)
        inside += 2 * weight * (one == other)
        reach[one] += weight
        reach[other] += weight
    whole = fsum(reach.values())
    return inside / whole - fsum((each / whole) ** 2 for each in reach.values())
