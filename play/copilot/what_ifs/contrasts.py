"""A fork before and after its changes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from graph.canon.claims import Claim
from graph.canon.wording import sentence
from graph.errors import listed
from graph.library.traits import EntityKind
from graph.time.plans import Plan
from nlp.articles import with_small_articles
from play.copilot.grounds import Ground, GroundKind
from play.copilot.what_ifs.pictures import Picture
from play.copilot.what_ifs.reports import Consequence, ConsequenceKind, ConsequenceTerm
from play.copilot.what_ifs.ties import LEADING

MOST_GROUNDS = 12
_LONGEST_GROUND = 400
_IMMEDIATE_DAYS, _SHORT_DAYS = 2, 30

Basis = Claim | Plan | Ground | str


@dataclass(frozen=True, eq=False)
class Contrast:
    before: Picture
    after: Picture
    # The ids of duplicates that the changes merged, which go on as their survivors.
    merged: frozenset[str] = frozenset()

    @cached_property
    def lost(self) -> list[str]:
        """Who or what has died, been destroyed or been retired. A secret death counts when it comes out."""
        retired = self.before.entities.keys() - self.after.entities.keys() - self.merged
        ended = (uid for uid in self.after.gone if uid not in self.before.gone or self.comes_out(uid))
        return self.in_order({*retired, *ended})

    def comes_out(self, uid: str) -> bool:
        was, now = self.before.gone.get(uid, ()), self.after.gone.get(uid, ())
        return (
            bool(was)
            and all(_is_secret(self.before, each) for each in was)
            and not all(_is_secret(self.after, each) for each in now)
        )

    def leaders_before(self, faction: str) -> dict[str, Claim]:
        """One whose death is only now known led it until now, as far as it knew."""
        ties = (each for each in self.before.ties(faction, LEADING) if each.object == faction)
        return {str(each.subject): each for each in ties if self.counted(each.subject)}

    def counted(self, uid: str | None) -> bool:
        """Whether it had a part in the world before the changes."""
        return self.before.stands(uid) or uid in self.lost

    @cached_property
    def leaderless(self) -> list[str]:
        standing = filter(self.after.stands, self.before.entities)
        return self.in_order(
            uid for uid in standing if self.leaders_before(uid) and not self.after.towards(uid, LEADING)
        )

    def in_order(self, uids: Iterable[str]) -> list[str]:
        return sorted(uids, key=lambda uid: (self.name(uid).casefold(), uid))

    def name(self, uid: str) -> str:
        entity = self.after.entities.get(uid) or self.before.entities.get(uid)
        return entity.name if entity else "someone"

    def names(self, uids: Iterable[str]) -> str:
        return listed(map(self.name, uids), 8)

    def is_a(self, uid: str, kind: EntityKind) -> bool:
        entity = self.after.entities.get(uid) or self.before.entities.get(uid)
        return entity is not None and entity.kind == kind

    def said(self, claim: Claim) -> str:
        text = sentence(claim, self.name)
        return text if len(text) <= _LONGEST_GROUND else f"{text[: _LONGEST_GROUND - 1]}…"

    def term_of(self, instant: int | None) -> ConsequenceTerm:
        """By how far it is from where the story stood."""
        clock = self.before.view.clock
        if instant is None or clock.now is None:
            return ConsequenceTerm.SHORT
        days = (instant - clock.now) / clock.reckoning.axis.day_length
        if days <= _IMMEDIATE_DAYS:
            return ConsequenceTerm.IMMEDIATE
        return ConsequenceTerm.SHORT if days <= _SHORT_DAYS else ConsequenceTerm.LONG

    def follows(self, term: ConsequenceTerm, kind: ConsequenceKind, text: str, *bases: Basis) -> Consequence:
        """A basis may be an entity's id. What only the fork has is no ground, since it goes with the fork."""
        grounds = dict.fromkeys(filter(None, map(self._ground, bases)))
        return Consequence(term=term, kind=kind, text=with_small_articles(text), grounds=tuple(grounds)[:MOST_GROUNDS])

    def _ground(self, basis: Basis) -> Ground | None:
        if isinstance(basis, Ground):
            return basis
        if isinstance(basis, str):
            return Ground(GroundKind.ENTITY, basis, self.name(basis)) if basis in self.before.entities else None
        if isinstance(basis, Plan):
            was = self.before.plans.get(basis.uid)
            return was and Ground(GroundKind.PLAN, was.uid, was.line(self.before.view.clock.reckoning.show))
        # A claim's order begins with the commit that first made it.
        is_old = basis.order >> 32 <= self.before.view.head
        return (
            Ground(GroundKind.CLAIM, basis.uid, self.said(self.before.claims.get(basis.uid, basis))) if is_old else None
        )


def _is_secret(picture: Picture, claim: Claim) -> bool:
    return claim.audience_at(picture.view.at).secret
