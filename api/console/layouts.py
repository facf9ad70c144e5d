"""Where the map's nodes go. NetworkX lays out each connected part, and the parts are set side by side."""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
# A centre and a size.
Box = tuple[Point, Point]
Points = NDArray[np.float64]

# The room that a node is given, in the map's units.
_ROOM, _NEAREST, _MARGIN = 125, 84, 70
_ASPECT, _FEW = 1.2, 25


def lay_out(nodes: Sequence[str], ties: Iterable[tuple[str, str, float]]) -> tuple[dict[str, Point], Point]:
    """Each node's place, and the size of the whole. The same nodes in the same order give the same map."""
    graph: nx.Graph[int] = nx.Graph()
    numbers = {uid: number for number, uid in enumerate(nodes)}
    graph.add_nodes_from(numbers.values())
    graph.add_weighted_edges_from((numbers[one], numbers[other], pull) for one, other, pull in ties)
    parts = sorted(map(sorted, nx.connected_components(graph)), key=lambda part: (-len(part), part))
    shapes = [_shape(graph, part) for part in parts]
    sizes = [each.max(axis=0) + 2 * _MARGIN for each in shapes]
    width = max([sqrt(_ASPECT * sum(each.prod() for each in sizes)), *(each[0] for each in sizes)])
    places, left, top, right, bottom = {}, 0.0, 0.0, 1.0, 1.0
    for part, shape, size in zip(parts, shapes, sizes, strict=True):
        if left + size[0] > width:
            left, top = 0.0, bottom
        for number, (x, y) in zip(part, shape + _MARGIN, strict=True):
            places[nodes[number]] = round(float(left + x), 1), round(float(top + y), 1)
        left, right, bottom = left + size[0], max(right, left + size[0]), max(bottom, top + size[1])
    return places, (round(float(right)), round(float(bottom)))


def _shape(graph: "nx.Graph[int]", part: list[int]) -> Points:
    alone: nx.Graph[int] = nx.Graph()
    alone.add_nodes_from(part)
    alone.add_edges_from(graph.edges(part, data=True))
    found = nx.spring_layout(alone, seed=7, iterations=200, k=1.3 / sqrt(len(part)))
    points = np.array([found[each] for each in part])
    points -= points.mean(axis=0)
    # Its longest axis lies across the page.
    points = points @ np.linalg.eigh(points.T @ points)[1][:, ::-1]
    if len(part) > _FEW:
        # Springs pull a dense core into a knot and fling out the rest. Each node keeps its bearing and its rank.
        points /= np.maximum(points.std(axis=0), 0.001)
        reach = np.linalg.norm(points, axis=1)
        points *= (np.sqrt(reach.argsort().argsort() + 0.5) / np.maximum(reach, 0.001))[:, None]
    extent = np.ptp(points, axis=0)
    wanted = _ROOM * sqrt(len(part)) * np.array([sqrt(_ASPECT), 1 / sqrt(_ASPECT)])
    points = _apart(points * wanted / np.maximum(extent, extent.max() / 3 or 1))
    return np.asarray(points - points.min(axis=0))


def _apart(points: Points) -> Points:
    """Nudges nodes off one another."""
    for _ in range(80):
        gaps = points[:, None] - points[None]
        distances = np.maximum(np.linalg.norm(gaps, axis=2), 0.01)
        points = points + (gaps * (np.maximum(_NEAREST - distances, 0) / distances)[..., None]).sum(axis=1) / 2
    return points


def legible(labels: Mapping[str, Sequence[Box]], nodes: Iterable[Box] = ()) -> dict[str, int]:
    """For each label that has room, the first of its places that covers no node and no label before it."""
    taken, chosen = list(nodes), {}
    for uid, places in labels.items():
        for at, ((x, y), (width, height)) in enumerate(places):
            if all(abs(x - a) * 2 >= width + w or abs(y - b) * 2 >= height + h for (a, b), (w, h) in taken):
                taken.append(places[at])
                chosen[uid] = at
                break
    return chosen
