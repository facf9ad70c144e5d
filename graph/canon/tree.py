"""What is inside what, in a view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cypher.statements import statement
from graph.canon.claims import Placement
from graph.canon.view import View
from graph.store.database import Database

PLACEMENTS_ABOVE = statement("queries/entities/placements_above")


@dataclass(frozen=True)
class Ancestry:
    # Nearest first.
    ancestors: list[str]
    # An entity whose placement in this one is not counted, because it is the earliest on a loop.
    orphan: str = ""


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
    # Secrets can leave a loop in a view that is not the keeper's. Its earliest placement counts as none.
    chain, loop = climb(start, placements.get)
    if not loop:
        return Ancestry([str(placement.object) for placement in chain])
    earliest = min(loop, key=lambda placement: placement.order)
    ancestors = [str(placement.object) for placement in chain[: chain.index(earliest)]]
    return Ancestry(ancestors, str(earliest.subject) if earliest.object == start else "")


def ancestries(database: Database, asks: Sequence[tuple[View, str]]) -> list[Ancestry]:
    starts: dict[View, list[str]] = {}
    for view, uid in asks:
        starts.setdefault(view, []).append(uid)
    answers = database.ask(PLACEMENTS_ABOVE, [view.ask(uids=uids) for view, uids in starts.items()])
    placements: dict[View, dict[str, Placement]] = {}
    for view, rows in zip(starts, answers, strict=True):
        holding = (view.record(Placement, last) for row in rows for last, *endings in row["records"] if not endings)
        placements[view] = {str(placement.subject): placement for placement in holding}
    return [_ancestry(uid, placements[view]) for view, uid in asks]
