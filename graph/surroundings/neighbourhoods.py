"""The entities within some steps of one, and the ties among them."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from cypher.statements import statement
from graph.canon.claim_reads import Viewed
from graph.canon.entity import Entity
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.paging import LARGEST_PAGE
from graph.store.database import Database
from graph.surroundings.ties import Walk, by_ends, by_name, check_range, entities_of, ties_among, without_loops

_NEIGHBOURS = statement("queries/surroundings/neighbours")
DEEPEST = 10


@dataclass(frozen=True)
class Neighbour:
    entity: Entity
    distance: int
    # The entity one step nearer that it was reached from, and the ties between the two.
    via: Entity
    ties: list[Viewed]


@dataclass(frozen=True)
class Neighbourhood:
    centre: Entity
    neighbours: list[Neighbour]
    ties: list[Viewed]
    is_cut: bool


def neighbourhood(
    database: Database, view: View, mention: str, depth: int, along: Mapping[str, Any] | None, first: int
) -> Neighbourhood:
    check_range(depth, "depth", 1, DEEPEST)
    check_range(first, "first", 0, LARGEST_PAGE)
    walk = Walk.read(database, view, along)
    (centre,) = bind(database, view, [mention], None, "entity")
    return without_loops(database, walk, lambda walk: _spread(database, walk, centre, depth, first))


def _spread(database: Database, walk: Walk, centre: Entity, depth: int, first: int) -> Neighbourhood:
    via, level, is_cut = {centre.uid: ""}, [centre.uid], False
    distances: dict[str, int] = {}
    for distance in range(1, depth + 1):
        room = first - len(distances)
        reached = _next_level(database, walk, level, via, room + 1)
        level, is_cut = list(reached)[:room], len(reached) > room
        via |= {uid: reached[uid] for uid in level}
        distances |= dict.fromkeys(level, distance)
        if is_cut or not level:
            break
    ties, has_more_ties = ties_among(database, walk, via)
    entities, between = entities_of(database, walk.view, distances) | {centre.uid: centre}, by_ends(ties)
    neighbours = [
        Neighbour(entities[uid], distance, entities[via[uid]], between.get(frozenset((uid, via[uid])), []))
        for uid, distance in distances.items()
    ]
    neighbours.sort(key=lambda each: (each.distance, by_name(each.entity)))
    return Neighbourhood(centre, neighbours, ties, is_cut or has_more_ties)


def _next_level(database: Database, walk: Walk, level: list[str], via: Mapping[str, str], most: int) -> dict[str, str]:
    """Each entity one step on, with the one before it. They take turns, so that a hub crowds out no other's."""
    rows = database.run(_NEIGHBOURS, ask=walk.ask(via, uids=level), rows=most)
    others = {row["uid"]: row["others"] for row in rows}
    reached: dict[str, str] = {}
    for turn in zip_longest(*(others[uid] for uid in level)):
        for uid, other in zip(level, turn, strict=True):
            if other:
                reached.setdefault(other, uid)
    return reached
