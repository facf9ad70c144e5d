"""Who belongs to which faction, and members' ties as their factions'."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from graph.network.scope import RollUp
from graph.network.ties import Node, Said, Strand

MEMBERSHIPS = ("MEMBER_OF", "LEADS")


class Roster:
    def __init__(self, entities: Mapping[str, Node], memberships: Iterable[Said], roll_up: RollUp) -> None:
        self._above: defaultdict[str, list[Said]] = defaultdict(list)
        for each in sorted(memberships, key=lambda each: each.order):
            if roll_up is RollUp.TOP_FACTIONS or entities[each.subject].kind != "FACTION":
                self._above[each.subject].append(each)
        self._factions = _tops(entities, self._above) if self._above else {}

    def factions_of(self, uid: str) -> frozenset[str]:
        """Those that stand for an entity. One that belongs to none stands for itself."""
        return self._factions.get(uid) or frozenset([uid])

    def strands(self, relationships: Iterable[Said]) -> Iterator[Strand]:
        for said in relationships:
            sources, targets = self.factions_of(said.subject), self.factions_of(said.object)
            # What passes between two of one faction is its own affair, and says nothing of their other factions.
            if sources.isdisjoint(targets):
                for source, target in product(sources, targets):
                    yield Strand(said, source, target, 1 / (len(sources) * len(targets)))

    def memberships(self, strands: Iterable[Strand]) -> list[Said]:
        """The claims that lead from the ends of relationships to the factions that they were given to."""
        ways = [way for each in strands for way in ((each.said.subject, each.source), (each.said.object, each.target))]
        found: set[Said] = set()
        walked: set[tuple[str, str]] = set()
        while ways:
            member, faction = way = ways.pop()
            if member != faction and way not in walked:
                walked.add(way)
                steps = [each for each in self._above.get(member, ()) if faction in self.factions_of(each.object)]
                found.update(steps)
                ways += [(each.object, faction) for each in steps]
        return sorted(found, key=lambda each: each.order)


def _tops(entities: Mapping[str, Node], above: Mapping[str, list[Said]]) -> dict[str, frozenset[str]]:
    """Where each entity's memberships end. Factions that belong to each other go as the first of them."""
    import networkx

    place = {uid: at for at, uid in enumerate(entities)}
    rings = networkx.condensation(
        networkx.DiGraph([(each.subject, each.object) for steps in above.values() for each in steps])
    )
    tops: dict[int, frozenset[str]] = {}
    for ring in reversed(list(networkx.topological_sort(rings))):
        higher = frozenset(top for each in rings.successors(ring) for top in tops[each])
        tops[ring] = higher or frozenset([min(rings.nodes[ring]["members"], key=place.__getitem__)])
    return {uid: tops[ring] for uid, ring in rings.graph["mapping"].items()}
