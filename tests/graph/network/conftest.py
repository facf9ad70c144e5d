import pytest

from tests.graph.network.references import changes_of, signed_graph
from tests.worlds import World


@pytest.fixture(scope="session")
def graph():
    """In three parts, one of them a lone pair."""
    graph = signed_graph(1, 24, 0.22)
    graph.update(signed_graph(2, 6, 0.7, "Clan"))
    graph.add_edge("Éa", "龍", sign=-1, weight=2)
    return graph


@pytest.fixture(scope="session")
def houses(store, graph):
    """Only to be read."""
    world = World.create(store)
    world.write(*changes_of(graph))
    return world
