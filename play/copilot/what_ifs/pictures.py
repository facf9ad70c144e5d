"""All that holds in one view, in memory."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

import regex

from graph.canon.arrangements import arrangements
from graph.canon.claim_reads import ClaimList, claim_pages
from graph.canon.claims import Claim, Fact, Placement, Relationship, State
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.contradictions.lives import LIVES, lives
from graph.library.traits import EntityKind
from graph.paging import Page
from graph.store.database import Database
from graph.time.plans import Contract, Deadline, Plan, ScheduledEvent
from graph.time.times import BEGINNING
from graph.what_ifs.trials import MOST_CLAIMS
from play.copilot.what_ifs.ties import HOLDING

_STANDING = ("status", "state", "condition", "fate")
_RUINED = regex.compile(r"(?i)(?:destroyed|razed|ruined|in ruins|disbanded|dissolved|sunk|burn(?:t|ed) down)\b")
_CARRIERS = (EntityKind.CHARACTER, EntityKind.FACTION)


class Picture:
    """Claims are kept oldest first, so that no answer depends on an id."""

    def __init__(
        self, view: View, claims: Iterable[Claim], entities: Mapping[str, Entity], plans: Iterable[Plan]
    ) -> None:
        self.view, self.entities = view, entities
        self.claims = {each.uid: each for each in sorted(claims, key=lambda each: each.order)}
        self.plans = {each.uid: each for each in plans}
        self.goals = [each for each in self.claims.values() if isinstance(each, Fact) and each.goal]
        self.placements = {str(each.subject): each for each in self.claims.values() if isinstance(each, Placement)}
        self._about: defaultdict[str, list[Claim]] = defaultdict(list)
        for claim in self.claims.values():
            for uid in claim.entities:
                self._about[uid].append(claim)
        # For each of the dead and the destroyed, the claims that say so.
        self.gone = {uid: signs for uid in self._about if uid in entities and (signs := self._ends_of(entities[uid]))}

    @classmethod
    def of(cls, database: Database, view: View) -> "Picture":
        # The changes may have added to a universe that was just within the limit.
        (found,) = claim_pages(database, [(ClaimList(view), Page(2 * MOST_CLAIMS))])
        claims = [each.claim for each in found.items]
        kinds = arrangements(database, [(view, each.KIND) for each in (Deadline, Contract, ScheduledEvent)])
        plans = [each for its in kinds for each in its if isinstance(each, Plan)]
        uids = {uid for each in (*claims, *plans) for uid in each.entities}
        entities = entities_by_id(database, [(view, uid) for uid in uids])
        return cls(view, claims, {each.uid: each for each in entities if each}, plans)

    def _ends_of(self, entity: Entity) -> list[Claim]:
        claims = self._about[entity.uid]
        if entity.kind != EntityKind.CHARACTER:
            states = (each for each in claims if isinstance(each, State) and each.key in _STANDING)
            return [each for each in states if _RUINED.match(each.value)]
        deaths: list[Claim] = []
        for claim in sorted(filter(LIVES.passes, claims), key=_start):
            if (is_alive := lives(claim, entity)) is not None:
                deaths = [] if is_alive else [*deaths, claim]
        return deaths

    def stands(self, uid: str | None) -> bool:
        return uid in self.entities and uid not in self.gone

    def ties(self, uid: str, types: Collection[str]) -> list[Relationship]:
        return [each for each in self._about[uid] if isinstance(each, Relationship) and each.type in types]

    def towards(self, uid: str, types: Collection[str]) -> dict[str, Claim]:
        """Those still standing who have such a tie to it, each with the claim."""
        ties = self.ties(uid, types)
        return {str(each.subject): each for each in ties if each.object == uid and self.stands(each.subject)}

    def between(self, one: str, other: str, types: Collection[str]) -> list[Relationship]:
        return [each for each in self.ties(one, types) if other in each.entities]

    def holders(self, uid: str) -> dict[str, Claim]:
        """An item is also held by whoever carries it."""
        found, placed = self.towards(uid, HOLDING), self.placements.get(uid)
        is_item = uid in self.entities and self.entities[uid].kind == EntityKind.ITEM
        if is_item and placed and (carrier := placed.object) and self.stands(carrier):
            found |= {carrier: placed} if self.entities[carrier].kind in _CARRIERS else {}
        return found

    def inside(self, uid: str) -> list[Placement]:
        placed = (each for each in self._about[uid] if isinstance(each, Placement))
        return [each for each in placed if each.object == uid and self.stands(each.subject)]


def _start(claim: Claim) -> int:
    return BEGINNING if claim.moment is None else claim.moment
