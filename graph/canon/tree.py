"""What is inside what, in a view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

from cypher.statements import statement
from graph.canon.claims import Placement
from graph.canon.records import Ending
from graph.canon.view import View
from graph.canon.vocabulary import sequence
from graph.store.database import Database

PLACEMENTS_ABOVE = statement("queries/entities/placements_above")


@dataclass(frozen=True)
class Ancestry:
    # Nearest first.
    ancestors: list[str]
    # An entity whose placement in this one is not counted, because it is the earliest on a loop.
    orphan: str = ""


def may_loop(view: View) -> bool:
    """The gate keeps only the keeper's present free of cycles."""
    return not view.sees_all or view.at != view.clock.committed


def climb(start: str, placement_of: Callable[[str], Placement | None]) -> tuple[list[Placement], list[Placement]]:
    """The placements above an entity, nearest first, and those among them that make a loop."""
    chain: list[Placement] = []
    reached: dict[str, int] = {}
    at = start
    while at not in reached:
        reached[at] = len(chain)
        placement = placement_of(at)
        if placement is None or placement.object is None:
            return chain, []
        chain.append(placement)
        at = placement.object
    return chain, chain[reached[at] :]


def _ancestry(start: str, placements: dict[str, Placement]) -> Ancestry:
    # Secrets and dates can leave a loop in any view but the keeper's present. Its earliest placement is dropped.
    chain, loop = climb(start, placements.get)
    if not loop:
        return Ancestry([str(placement.object) for placement in chain])
    earliest = min(loop, key=lambda placement: sequence(placement.moment, placement.order))
    ancestors = [str(placement.object) for placement in chain[: chain.index(earliest)]]
    return Ancestry(ancestors, str(earliest.subject) if earliest.object == start else "")


def ancestries(database: Database, asks: Sequence[tuple[View, str]]) -> list[Ancestry]:
    starts: dict[View, list[str]] = {}
    for view, uid in asks:
        starts.setdefault(view, []).append(uid)
    answers = database.ask(PLACEMENTS_ABOVE, [view.ask(uids=uids) for view, uids in starts.items()])
    placements: dict[View, dict[str, Placement]] = {}
    for view, rows in zip(starts, answers, strict=True):
        last = (view.records(row["records"]) for row in rows if row["records"])
        placements[view] = {
            str(placement.subject): placement
            for placement, *endings in last
            if isinstance(placement, Placement) and not placement.has_ended(cast(list[Ending], endings), view.at)
        }
    return [_ancestry(uid, placements[view]) for view, uid in asks]
