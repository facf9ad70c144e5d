"""What one request has worked out about a network, so that its many fields do nothing twice."""

import threading
from collections.abc import Sequence
from functools import cached_property

from graph.network.balance import Triangles
from graph.network.groups import Grouping, find_blocs
from graph.network.measures import Measure, take_measures
from graph.network.networks import Network, read_network
from graph.network.scope import Scope
from graph.store.database import Database, Store


class Analysis:
    def __init__(self, network: Network) -> None:
        self.network = network
        # What the request is going to ask for. All of it is taken with the first measure, on one projection.
        self.foreseen: frozenset[Measure] = frozenset()
        self._measured: dict[Measure, list[float]] = {}
        self._communities: dict[bool, Grouping] = {}
        self._blocs: dict[bool, Grouping] = {}
        self._measuring, self._parting = threading.Lock(), threading.Lock()

    def scores(self, store: Store, measure: Measure) -> list[float]:
        with self._measuring:
            if measure not in self._measured:
                wanted = (self.foreseen | {measure}) - self._measured.keys()
                self._measured |= take_measures(store, self.network, wanted)
        return self._measured[measure]

    def communities(self, store: Store, weighted: bool) -> Grouping:
        if weighted not in self._communities:
            labels = self.scores(store, Measure(None, weighted))
            self._communities[weighted] = Grouping.of(self.network, enumerate(labels))
        return self._communities[weighted]

    def blocs(self, weighted: bool) -> Grouping:
        with self._parting:
            if weighted not in self._blocs:
                self._blocs[weighted] = find_blocs(self.network, weighted)
        return self._blocs[weighted]

    @cached_property
    def triangles(self) -> Triangles:
        return Triangles(self.network.ties)


def analyses(database: Database, asks: Sequence[Scope]) -> list[Analysis]:
    return [Analysis(read_network(database, scope)) for scope in asks]


def scores_of(store: Store, asks: Sequence[tuple[Analysis, Measure]]) -> list[list[float]]:
    return [analysis.scores(store, measure) for analysis, measure in asks]


def communities_of(store: Store, asks: Sequence[tuple[Analysis, bool]]) -> list[Grouping]:
    return [analysis.communities(store, weighted) for analysis, weighted in asks]


def blocs_of(_: Database, asks: Sequence[tuple[Analysis, bool]]) -> list[Grouping]:
    return [analysis.blocs(weighted) for analysis, weighted in asks]


def triangles_of(_: Database, asks: Sequence[Analysis]) -> list[Triangles]:
    return [analysis.triangles for analysis in asks]


def highest(scores: Sequence[float], first: int) -> list[int]:
    """Equal scores are in the order of the nodes, which is by name."""
    return sorted(range(len(scores)), key=lambda node: -scores[node])[:first]
