"""Placement must stay a tree."""

from collections.abc import Iterable, Sequence

from cypher.statements import statement
from graph.canon.claims import Claim, Placement
from graph.canon.records import Ending
from graph.canon.tree import climb
from graph.errors import ErrorCode, Problem
from graph.gate.draft import Draft, Effect
from graph.gate.lookups import By

_EVER_HELD = statement("queries/draft/ever_held")


def claims_touched(draft: Draft, effects: Iterable[Effect]) -> list[Claim]:
    """Each claim opened or closed, and each whose ending was."""
    records = [record for effect in effects for record in effect if record]
    ended = [record.claim for record in records if isinstance(record, Ending)]
    draft.load(By.ID, ended)
    return [each for each in (*records, *map(draft.peek, ended)) if isinstance(each, Claim)]


def find_loops(draft: Draft) -> list[tuple[set[str], Problem]]:
    """The entities of each loop that the draft would leave, and the problem to report."""
    # A running clock moves by itself, and what it passes is no fault of the changes.
    crossed = draft.crossed() if draft.clock.instant != draft.view.at else []
    moves = [claim for claim in (*claims_touched(draft, draft.effects()), *crossed) if isinstance(claim, Placement)]
    # Only what holds something can be on a loop, so most moves cost the same at any depth.
    holders = _holders(draft, moves)
    moves = [move for move in moves if move.subject in holders]
    draft.load_above({uid for move in moves for uid in move.entities})
    draft.load_slots((str(move.slot), draft.clock.instant) for move in moves)
    climbed: set[str] = set()
    loops = []
    for start in dict.fromkeys(str(move.subject) for move in moves):
        chain, loop = climb(start, lambda uid: None if uid in climbed else draft.placement_of(uid))
        climbed.update(str(placement.subject) for placement in chain)
        if loop:
            names = [draft.name_of(str(placement.subject)) for placement in loop[:10]]
            path = " is in ".join([*names, *["…"] * (len(loop) > 10), names[0]])
            problem = Problem(ErrorCode.CONTAINMENT_CYCLE, f"That would leave a cycle: {path}.")
            loops.append(({str(placement.subject) for placement in loop}, problem))
    return loops


def _holders(draft: Draft, moves: Sequence[Placement]) -> set[str | None]:
    holders = {move.object for move in moves}
    if others := {move.subject for move in moves} - holders - draft.minted:
        holders.update(draft.database.run(_EVER_HELD, universe=draft.view.universe, uids=list(others))[0]["uids"])
    return holders
