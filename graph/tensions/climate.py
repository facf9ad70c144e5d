"""A world's goals and ties among the living, in memory, and which of them are the players'."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from graph.canon.claims import Claim
from graph.canon.entity import Entity
from graph.goals.analysis import Analysis, analyse
from graph.goals.situation import Belonging, Bond, Situation
from graph.library.traits import EntityKind


@dataclass(frozen=True)
class Side:
    """One whom an entity stands with, and the ties by which it does, nearest first."""

    uid: str
    links: tuple[Belonging, ...] = ()

    @property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(claim for link in self.links for claim in link.claims)


@dataclass(frozen=True)
class Climate:
    # It has no goal or tie of those who are gone.
    situation: Situation
    gone: frozenset[str]
    players: frozenset[str]
    # By each id that was asked for, which a merge may have made another's.
    found: Mapping[str, Entity]

    @cached_property
    def analysis(self) -> Analysis:
        return analyse(self.situation)

    @cached_property
    def party(self) -> frozenset[str]:
        """The players' characters, and the factions that they lead or make up."""
        theirs = (
            uid
            for uid, members in list(self.situation.members.items())
            if members and self.situation.is_a(uid, EntityKind.FACTION) and self._is_theirs(uid, members)
        )
        return self.players.union(theirs)

    def _is_theirs(self, faction: str, members: Collection[str]) -> bool:
        return self.players.issuperset(members) or not self.players.isdisjoint(self.leaders[faction])

    @cached_property
    def leaders(self) -> defaultdict[str, list[str]]:
        found: defaultdict[str, list[str]] = defaultdict(list)
        for uid, members in self.situation.members.items():
            found[uid] = [member for member, link in members.items() if link.claims[0].type == "LEADS"]
        return found

    @cached_property
    def holdings(self) -> defaultdict[str, list[Belonging]]:
        found: defaultdict[str, list[Belonging]] = defaultdict(list)
        for uid in self.in_order(self.situation.entities):
            for link in self.situation.backers(uid):
                if link.bond is Bond.HELD:
                    found[link.whole].append(link)
        return found

    def surviving(self, uids: Iterable[str | None]) -> list[str]:
        """Those that are still in canon and not gone, by today's ids, each once."""
        now = (self.found[uid].uid for uid in uids if uid and uid in self.found)
        return [uid for uid in dict.fromkeys(now) if uid not in self.gone]

    def in_order(self, uids: Iterable[str]) -> list[str]:
        return sorted(uids, key=self.situation.place)

    def posts(self, uid: str) -> list[Belonging]:
        return [link for link in self.situation.backers(uid) if link.bond is Bond.SERVES]

    def sides(self, uid: str) -> dict[str, Side]:
        """Itself, those whom it serves, and those whom they serve."""
        found = {uid: Side(uid)}
        for _ in range(2):
            for side in list(found.values()):
                for link in self.posts(side.uid):
                    found.setdefault(link.whole, Side(link.whole, (*side.links, link)))
        return found

    def place_of(self, uid: str) -> str | None:
        around = (link.whole for link in self.situation.containers(uid))
        return next((each for each in around if self.situation.is_a(each, EntityKind.LOCATION)), None)
