"""What canon says now of the entities and claims that some outlines or mysteries refer to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from graph.access.viewer import Viewer
from graph.canon.claim_reads import ClaimList, claim_pages, claims_by_id
from graph.canon.claims import Claim, ClaimKind, Relationship
from graph.canon.entity import Entity
from graph.canon.standing import gone
from graph.canon.view import View
from graph.canon.wording import sentence
from graph.gate.models import Review
from graph.library.traits import EntityKind
from graph.outlines.documents import texts_under
from graph.outlines.models import Written
from graph.outlines.proposing import waiting
from graph.outlines.shelves import Shelf, followed
from graph.paging import LARGEST_PAGE, Page
from graph.store.database import Database
from play.copilot.grounds import Ground, GroundKind


@dataclass(frozen=True)
class Figure:
    """An entity in a plan. The id of a merged duplicate has become the survivor's."""

    uid: str
    name: str
    kind: str | None
    # Such as "is dead", if it is gone.
    fate: str | None = None
    grounds: tuple[Ground, ...] = ()

    @property
    def loss(self) -> str:
        return f"{self.name} {self.fate}"


@dataclass
class Footing:
    database: Database
    view: View
    claims: dict[str, Claim] = field(default_factory=dict)
    waiting: Mapping[tuple[str, str], Review] = field(default_factory=dict)
    entities: dict[str, Entity] = field(default_factory=dict)
    _last_names: dict[str, str] = field(default_factory=dict)
    _gone: dict[str, Claim | None] = field(default_factory=dict)
    _met: set[str] = field(default_factory=set)

    @classmethod
    def under(
        cls, database: Database, viewer: Viewer, view: View, shelf: Shelf[Any], nodes: Sequence[Written], *more: str
    ) -> "Footing":
        def ids(*keys: str) -> set[str]:
            return {uid for each in nodes for _, uid in texts_under(each.document, shelf.document.PARTS, keys)}

        found = claims_by_id(database, [(view, uid) for uid in ids(*shelf.document.CLAIMS, "claim")])
        claims = {each.claim.uid: each.claim for each in found if each}
        footing = cls(database, view, claims, waiting(database, viewer, view, ids("review")))
        footing._last_names = {uid: name for each in nodes for uid, name in (each.names or {}).items()}
        footing.meet([*ids(*shelf.document.MENTIONS), *more, *(uid for it in claims.values() for uid in it.entities)])
        return footing

    def meet(self, uids: Iterable[str]) -> None:
        """Read ahead, all at once, what `figure` and `ground` will need of some entities."""
        if new := set(uids) - self._met:
            self._met |= new
            self._gone |= (lost := gone(self.database, self.view, new))
            named = new.union(*(claim.entities for claim in lost.values() if claim))
            self.entities |= followed(self.database, self.view, named - self.entities.keys())

    def ties(self, uids: Iterable[str]) -> list[Relationship]:
        """The current relationships of some entities, each one's newest first, having met their other ends."""
        kinds, wanted = (ClaimKind.RELATIONSHIP,), dict.fromkeys(uids)
        asks = [(ClaimList(self.view, uid, kinds), Page(LARGEST_PAGE)) for uid in wanted]
        found = {each.claim.uid: each.claim for page in claim_pages(self.database, asks) for each in page.items}
        self.meet(uid for each in found.values() for uid in each.entities)
        return [each for each in found.values() if isinstance(each, Relationship)]

    def name(self, uid: str) -> str:
        return self.entities[uid].name if uid in self.entities else self._last_names.get(uid, "Someone")

    def ground(self, claim: Claim) -> Ground:
        return Ground(GroundKind.CLAIM, claim.uid, sentence(claim, self.name))

    def figure(self, uid: str) -> Figure:
        if (entity := self.entities.get(uid)) is None:
            return Figure(uid, self.name(uid), None, "is no longer in canon")
        if (end := self._gone.get(uid)) is None:
            return Figure(entity.uid, entity.name, entity.kind)
        fates: dict[str, str] = {EntityKind.CHARACTER: "is dead", EntityKind.FACTION: "is no more"}
        fate = fates.get(entity.kind, "was destroyed" if entity.uid in end.entities else "was lost with what it was in")
        return Figure(entity.uid, entity.name, entity.kind, fate, (self.ground(end),))

    def figures(self, uids: Iterable[str]) -> list[Figure]:
        return list({each.uid: each for each in map(self.figure, uids)}.values())

    def standing(self, uid: str | None) -> Claim | None:
        claim = self.claims.get(uid or "")
        return claim if claim and not claim.retconned else None

    def review(self, review: str | None, claim: str | None) -> Review | None:
        """The review in which a part's claim waits."""
        return self.waiting.get((review or "", claim or ""))

    def grounds(self, uids: Iterable[str]) -> list[Ground]:
        return [self.ground(self.claims[uid]) for uid in uids if uid in self.claims]

    def fallen(self, uids: Iterable[str]) -> list[tuple[str, list[Ground]]]:
        """Of some claims, those that canon has taken back, each in words."""
        lost = [self.grounds([uid]) for uid in uids if not self.standing(uid)]
        return [
            (f"a retconned claim: {it[0].text}" if it else "a claim that is no longer in canon.", it) for it in lost
        ]
