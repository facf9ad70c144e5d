"""Seeded graphs, what NetworkX and brute force say of them, and short ways to ask Canonry the same."""

from itertools import combinations
from math import prod
from random import Random

import networkx
from numpy.linalg import matrix_power

from tests.worlds import faction, relate


def _degree(graph, weight):
    return {node: degree / (len(graph) - 1) for node, degree in graph.degree(weight=weight)}


def _pagerank(graph, weight):
    """The limit of NetworkX's own matrix, since its `pagerank` needs SciPy."""
    return dict(zip(graph, matrix_power(networkx.google_matrix(graph, weight=weight), 256)[0], strict=True))


def _betweenness(graph, weight):
    return networkx.betweenness_centrality(graph, weight=weight and (lambda _, __, edge: 1 / edge[weight]))


CENTRALITIES = {"DEGREE": _degree, "PAGERANK": _pagerank, "BETWEENNESS": _betweenness}


def signed_graph(seed, size, density, prefix="House"):
    """Weights are powers of two, so that ways of equal length come out equal."""
    random, graph = Random(seed), networkx.Graph()
    for one, other in combinations(range(size), 2):
        if random.random() < density:
            sign, weight = random.choice([1, -1]), random.choice([0.5, 1, 2, 4])
            graph.add_edge(f"{prefix} {one:02}", f"{prefix} {other:02}", sign=sign, weight=weight)
    return graph


def changes_of(graph):
    return [
        *map(faction, graph),
        *(
            relate(one, "ALLY_OF" if edge["sign"] > 0 else "ENEMY_OF", other, weight=edge["weight"])
            for one, other, edge in graph.edges(data=True)
        ),
    ]


def triangles(graph):
    """Whether each is stable."""
    return {
        frozenset(nodes): prod(graph.edges[pair]["sign"] for pair in combinations(nodes, 2)) > 0
        for nodes in combinations(graph, 3)
        if all(graph.has_edge(*pair) for pair in combinations(nodes, 2))
    }


def frustration(graph, labels, weighted=False):
    return sum(
        edge["weight"] if weighted else 1
        for one, other, edge in graph.edges(data=True)
        if (labels[one] == labels[other]) == (edge["sign"] < 0)
    )


def least_frustration(graph, weighted=False):
    """Over every way of parting the nodes."""
    partings = [[]]
    for _ in graph:
        partings = [[*each, label] for each in partings for label in range(max(each, default=-1) + 2)]
    return min(frustration(graph, dict(zip(graph, each, strict=True)), weighted) for each in partings)


def network(world, fields, arguments="", **view):
    return world.canon(f"network{arguments and f'({arguments})'} {{ {fields} }}", **view)["network"]


def failure(world, fields, arguments=""):
    """The code and the message of the error that asking ends in."""
    asked = f"network{arguments and f'({arguments})'} {{ {fields} }}"
    error = world.reply(f'{{ universe(ref: "{world.id}") {{ canon {{ {asked} }} }} }}')["errors"][0]
    return error["extensions"]["code"], error["message"]


def names(nodes):
    return [node["name"] for node in nodes]
