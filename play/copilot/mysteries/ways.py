"""How many independent ways lead to a conclusion."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph.mysteries.cases import ClueKind
from play.copilot.mysteries.clues import ClueStatus, Traced
from play.copilot.outlines.footing import Figure

WAYS_NEEDED = 3


@dataclass(frozen=True)
class Way:
    clue: Traced
    # None for a floating clue, or for one that was found with no holder.
    source: Figure | None


def ways_among(clues: Sequence[Traced]) -> list[Way]:
    """The most that share no secret and no holder, which is a largest matching of the one to the other."""
    import networkx

    counting = [each for each in clues if each.counts]
    # Nodes are numbers, whose order in a set is the same in every process.
    numbers: dict[tuple[str, str | None], int] = {}
    ways: dict[frozenset[int], Way] = {}
    graph: networkx.Graph[int] = networkx.Graph()
    for each in counting:
        secret = numbers.setdefault(("secret", each.clue.secret), len(numbers))
        # A floating clue turns up wherever it is needed, so it shares its holder with no other.
        is_loose = not each.sources or each.clue.kind is ClueKind.FLOATING
        for source in [None] if is_loose else each.sources:
            holder = numbers.setdefault(("holder", source.uid if source else each.clue.secret), len(numbers))
            ways.setdefault(frozenset((secret, holder)), Way(each, source))
            # Among equally many, those with the clues that were found.
            graph.add_edge(secret, holder, weight=1 + (each.status is ClueStatus.FOUND))
    matched = set(map(frozenset, networkx.max_weight_matching(graph, maxcardinality=True)))
    return [way for pair, way in ways.items() if pair in matched]
