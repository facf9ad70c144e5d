"""Centralities and communities, from Graph Data Science."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from math import fsum
from typing import TYPE_CHECKING, Any, NamedTuple

from graph.errors import ErrorCode, refusal
from graph.network.modularity import tightest
from graph.network.networks import Network
from graph.network.projections import projected
from graph.network.ties import Tie
from graph.store.database import Store

if TYPE_CHECKING:
    from graphdatascience import Graph, GraphDataScience

# Exact betweenness walks every tie from every node.
MOST_NODES_TIMES_TIES = 250_000_000
_SEED = 1
# Fewer than the sums are good for, so that equals come out equal and are ordered by name.
_DIGITS = 10


class Centrality(StrEnum):
    DEGREE = "DEGREE"
    PAGERANK = "PAGERANK"
    BETWEENNESS = "BETWEENNESS"


class Measure(NamedTuple):
    """A number for each node: its centrality or, with none, the label of its community."""

    centrality: Centrality | None
    weighted: bool = False


def take_measures(store: Store, network: Network, measures: Iterable[Measure]) -> dict[Measure, list[float]]:
    """All on one projection."""
    wanted, size = list(measures), len(network.nodes)
    if not network.ties:
        return {each: [] for each in wanted}
    is_costly = any(each.centrality is Centrality.BETWEENNESS for each in wanted)
    if is_costly and size * len(network.ties) > MOST_NODES_TIMES_TIES:
        message = (
            f"Betweenness is for networks whose nodes times ties come to at most {MOST_NODES_TIMES_TIES:,}, and this "
            f"has {size:,} and {len(network.ties):,}. Narrow it by kinds or types, or roll it up."
        )
        raise refusal(ErrorCode.TOO_LARGE, message, "measure")
    with projected(store, network.ties) as (client, graph):
        return {each: _take(client, graph, network.ties, each) for each in wanted}


def _take(client: "GraphDataScience", graph: "Graph", ties: Sequence[Tie], measure: Measure) -> list[float]:
    weight = "length" if measure.centrality is Centrality.BETWEENNESS else "weight"
    options: dict[str, Any] = {
        "relationship_weight_property": weight if measure.weighted else None,
        # Threads would add in another order each time.
        "concurrency": 1,
        "log_progress": False,
    }
    match measure.centrality:
        case Centrality.DEGREE:
            table = client.degree_centrality.stream(graph, **options)
        case Centrality.PAGERANK:
            table = client.page_rank.stream(graph, max_iterations=200, tolerance=1e-12, **options)
        case Centrality.BETWEENNESS:
            table = client.betweenness_centrality.stream(graph, **options)
        case None:
            # Leiden alone falls well short on some small networks, whatever its seed.
            tables = client.leiden.stream(graph, random_seed=_SEED, **options), client.louvain.stream(graph, **options)
            return tightest(ties, [_column(each, "communityId") for each in tables], measure.weighted)
    return _normalised(measure.centrality, _column(table, "score"))


def _column(table: Any, name: str) -> list[float]:
    return list(map(float, table.sort_values("nodeId")[name]))


def _normalised(centrality: Centrality, scores: list[float]) -> list[float]:
    """As NetworkX has them by default."""
    others = len(scores) - 1
    whole = {
        Centrality.DEGREE: others,
        Centrality.PAGERANK: fsum(scores),
        Centrality.BETWEENNESS: others * (others - 1) / 2,
    }[centrality]
    return [float(f"{score / (whole or 1):.{_DIGITS}g}") for score in scores]
