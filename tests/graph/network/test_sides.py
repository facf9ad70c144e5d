from itertools import combinations
from random import Random

import networkx
import pytest

from graph.network import frustration as search
from graph.network.balance import Triangles
from graph.network.groups import find_blocs
from graph.network.networks import Network
from graph.network.ties import Node, Said, Strand, weave
from tests.graph.network.references import frustration, least_frustration, names, network, signed_graph, triangles


def woven(graph):
    entities = {name: Node(name, name, "FACTION", False) for name in sorted(graph)}
    strands = [
        Strand(Said(str(at), one, other, str(edge["sign"]), edge["weight"], at, False), one, other)
        for at, (one, other, edge) in enumerate(graph.edges(data=True))
    ]
    return Network(None, *weave(entities, strands, int), None, entities)


def blocs_of(graph, weighted=False):
    whole = woven(graph)
    return {whole.nodes[node].name: number for node, number in find_blocs(whole, weighted).numbers.items()}


@pytest.mark.parametrize("seed", range(20))
def test_triangles_are_those_that_brute_force_finds(seed):
    graph = signed_graph(seed, 10, 0.2 + seed / 25)
    whole, expected = woven(graph), triangles(graph)
    found = Triangles(whole.ties)
    assert (found.stable, found.stable + found.unstable) == (sum(expected.values()), len(expected))
    listed = [sorted(whole.nodes[node].name for node in each.nodes) for each in found.each_unstable()]
    assert sorted(listed) == sorted(sorted(nodes) for nodes, is_stable in expected.items() if not is_stable)


@pytest.mark.parametrize("seed", range(12))
def test_no_parting_strains_less_than_the_blocs_whether_solved_or_searched(seed, monkeypatch):
    graph, weighted = signed_graph(seed, 7, 0.8), bool(seed % 2)
    least = least_frustration(graph, weighted)
    assert frustration(graph, blocs_of(graph, weighted), weighted) == least
    monkeypatch.setattr(search, "MOST_EXACT", 0)
    assert frustration(graph, blocs_of(graph, weighted), weighted) == least


def test_planted_sides_are_found_through_noise():
    random, graph, planted = Random(3), networkx.Graph(), {f"N{at:02}": at % 4 for at in range(60)}
    for one, other in combinations(planted, 2):
        if random.random() < 0.4:
            is_friendly = (planted[one] == planted[other]) != (random.random() < 0.05)
            graph.add_edge(one, other, sign=1 if is_friendly else -1, weight=1)
    found = blocs_of(graph)
    assert len({(planted[node], found[node]) for node in graph}) == len(set(found.values())) == 4


def test_the_api_pages_through_unstable_triangles_and_accounts_for_every_strained_tie(houses, graph):
    expected, listed, after = triangles(graph), [], ""
    while after is not None:
        fields = "totalCount pageInfo { hasNextPage endCursor } nodes { kind corners { name } ties { stance } }"
        page = network(houses, f'unstableTriangles(first: 4, after: "{after}") {{ {fields} }}')["unstableTriangles"]
        listed += page["nodes"]
        after = page["pageInfo"]["endCursor"] if page["pageInfo"]["hasNextPage"] else None
    assert len(listed) == page["totalCount"] > 4
    assert {frozenset(names(each["corners"])) for each in listed} == {each for each in expected if not expected[each]}
    for each in listed:
        sides = "FRIENDLY" if each["kind"] == "TORN" else "HOSTILE"
        assert [tie["stance"] for tie in each["ties"]] == [sides, sides, "HOSTILE"]

    found = network(houses, "balance triangleCount nodes { name bloc } strainedTies { weight } blocs { opposes }")
    assert (found["balance"], found["triangleCount"]) == (sum(expected.values()) / len(expected), len(expected))
    blocs = {node["name"]: node["bloc"] for node in found["nodes"]}
    assert len(found["strainedTies"]) == frustration(graph, blocs)
    assert found["blocs"][blocs["Éa"] - 1]["opposes"] == [blocs["龍"]]
