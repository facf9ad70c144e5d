"""Parts a signed graph into any number of groups, so that the ties within them add up to the most.

That is the same as the least frustration: enmities inside a group and alliances across. The problem is NP-hard, so
only small graphs are solved exactly. Others get a seeded search, which stops by the work done and never by the clock.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import count
from random import Random

# For each node, its neighbours and the signed weight of each tie.
Signed = list[dict[int, int]]

MOST_EXACT = 12
_STEPS_A_TIE, _MOST_STEPS = 600, 4_000_000
_ROUNDS = 8
_LARGEST_SHAKE = 8


def effort_for(ties: int) -> int:
    """The steps to spend on each tie of a network, so that its camps together stay within one limit."""
    return min(_STEPS_A_TIE, _MOST_STEPS // max(ties, 1))


def best_parting(graph: Signed, effort: int) -> list[int]:
    """A label for each node."""
    if all(weight > 0 for ties in graph for weight in ties.values()):
        return [0] * len(graph)
    return _exact(graph) if len(graph) <= MOST_EXACT else searched(graph, effort)


def _exact(graph: Signed) -> list[int]:
    """Branch and bound. The best connected nodes are placed first, which shows a bad start soonest."""
    order = sorted(range(len(graph)), key=lambda node: -sum(map(abs, graph[node].values())))
    best, least = [0] * len(graph), sum(abs(weight) for ties in graph for weight in ties.values())
    labels: dict[int, int] = {}

    def place(groups: int, cost: int) -> None:
        nonlocal best, least
        if len(labels) == len(graph):
            best, least = [labels[node] for node in range(len(graph))], cost
            return
        node, pulls, alone = order[len(labels)], [0] * (groups + 1), cost
        for other, weight in graph[node].items():
            if other in labels:
                pulls[labels[other]] += weight
                alone += max(weight, 0)
        for label in sorted(range(groups + 1), key=lambda label: -pulls[label]):
            if alone - pulls[label] < least:
                labels[node] = label
                place(max(groups, label + 1), alone - pulls[label])
                del labels[node]

    place(0, 0)
    return best


def searched(graph: Signed, effort: int) -> list[int]:
    """Moves nodes and joins groups while that gains. Then shakes a few loose at a time, and keeps what is no worse."""
    search, random = _Search(graph), Random(0)
    steps = effort * sum(map(len, graph)) // 2
    search.descend()
    for _ in range(_ROUNDS):
        until = search.steps + steps // _ROUNDS
        while search.steps < until:
            search.shake(random)
        search.descend()
    return search.labels


class _Search:
    def __init__(self, graph: Signed) -> None:
        self.graph, self.labels, self.steps = graph, list(range(len(graph))), 0
        # How much each group draws each node, kept up as its neighbours move.
        self._pulls = [dict(ties) for ties in graph]
        self._unused: Iterator[int] = count(len(graph))
        self._moves: list[tuple[int, int]] = []

    def descend(self) -> None:
        while True:
            self._moves.clear()
            self._settle(range(len(self.graph)))
            if not self._join():
                return

    def shake(self, random: Random) -> None:
        """Moves a knot of allies to a neighbour's group or a new one, and lets those around it answer."""
        self._moves.clear()
        knot = [_pick(random, list(self.graph[int(random.random() * len(self.graph))]))]
        for _ in range(int(random.random() ** 2 * _LARGEST_SHAKE)):
            node = _pick(random, knot)
            other = _pick(random, list(self.graph[node]))
            if self.graph[node][other] > 0 and other not in knot:
                knot.append(other)
        around = [other for node in knot for other in self.graph[node]]
        label = self.labels[_pick(random, around)]
        label = next(self._unused) if label == self.labels[knot[0]] else label
        gain = sum(self._move(node, label) for node in knot)
        if gain + self._settle([*(node for node in around if node not in knot), *knot]) < 0:
            for node, label in self._moves[::-1]:
                self._move(node, label)

    def _move(self, node: int, label: int) -> int:
        old, own = self.labels[node], self._pulls[node]
        self.labels[node] = label
        self._moves.append((node, old))
        self.steps += len(self.graph[node])
        for other, weight in self.graph[node].items():
            pulls = self._pulls[other]
            if left := pulls.pop(old, 0) - weight:
                pulls[old] = left
            pulls[label] = pulls.get(label, 0) + weight
        return own.get(label, 0) - own.get(old, 0)

    def _settle(self, nodes: Iterable[int]) -> int:
        """Moves each node to the group that draws it most, until none would gain. Gives the gain."""
        queue, gain = deque(dict.fromkeys(nodes)), 0
        queued = set(queue)
        while queue:
            queued.remove(node := queue.popleft())
            pulls = self._pulls[node]
            self.steps += 1
            most = max(pulls.values(), default=0)
            if max(most, 0) > pulls.get(self.labels[node], 0):
                gain += self._move(node, max(pulls, key=pulls.__getitem__) if most > 0 else next(self._unused))
                queue += (other for other in self.graph[node] if other not in queued)
                queued.update(self.graph[node])
        return gain

    def _join(self) -> bool:
        """Treats each group as a node, and lets those settle. Says whether any were joined."""
        places = {label: at for at, label in enumerate(dict.fromkeys(self.labels))}
        groups = [places[label] for label in self.labels]
        coarse: Signed = [{} for _ in places]
        for group, ties in zip(groups, self.graph, strict=True):
            for other, weight in ties.items():
                if groups[other] != group:
                    coarse[group][groups[other]] = coarse[group].get(groups[other], 0) + weight
        above = _Search(coarse)
        if not above._settle(range(len(coarse))):
            return False
        labels: dict[int, int] = {}
        for node, group in enumerate(groups):
            if above.labels[group] not in labels:
                labels[above.labels[group]] = next(self._unused)
            self._move(node, labels[above.labels[group]])
        return True


def _pick(random: Random, among: list[int]) -> int:
    # Of all its methods, only this one is promised to give the same numbers in every version of Python.
    return among[int(random.random() * len(among))]
