"""Finds in canon whom and what a new arc could be about."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from graph.canon.claim_reads import ClaimStatus, last_in_slots
from graph.canon.claims import Claim, Placement, Relationship
from graph.canon.view import View
from graph.canon.vocabulary import placement_slot
from graph.errors import RefusedError
from graph.goals.analysis import analyses
from graph.goals.findings import Finding, claims_of
from graph.library.traits import EntityKind
from graph.paging import Page
from graph.store.database import Database
from graph.stories.models import Story
from graph.stories.reads import participant_pages
from nlp.articles import with_small_articles
from play.copilot.outlines.checking import FRIENDLY
from play.copilot.outlines.footing import Figure, Footing

_HOSTILE = ("ENEMY_OF", "AT_WAR_WITH", "RIVAL_OF", "HATES", "HUNTS", "BETRAYED", "OPPOSES")
_SERVING = ("LEADS", "MEMBER_OF", "WORKS_FOR", "SERVES")
_ACTORS = (EntityKind.CHARACTER, EntityKind.FACTION)
_MOST_HEROES, _MOST_OTHERS = 12, 4


@dataclass
class Casting:
    footing: Footing
    # By role, the likeliest first. `prize` is what is fought over.
    roles: dict[str, list[Figure]] = field(default_factory=dict)
    conflict: str | None = None
    claims: dict[str, Claim] = field(default_factory=dict)

    def cast(self, role: str, uid: str, claims: Iterable[Claim], *kinds: str) -> bool:
        """Nobody gets two roles, and nobody who is gone gets any."""
        self.footing.meet([uid])
        figure, its = self.footing.figure(uid), self.roles.setdefault(role, [])
        rivals = [its] if role == "prize" else [some for name, some in self.roles.items() if name != "prize"]
        is_full = len(its) >= {"protagonists": _MOST_HEROES, "prize": 1}.get(role, _MOST_OTHERS)
        if figure.fate or is_full or (kinds and figure.kind not in kinds) or any(figure in some for some in rivals):
            return False
        its.append(figure)
        self.claims |= {each.uid: each for each in claims}
        return True

    def ids(self, *roles: str) -> list[str]:
        return [each.uid for role in roles for each in self.roles.get(role, ())]


def casting_for(database: Database, view: View, story: Story) -> Casting:
    casting = Casting(footing := Footing(database, view))
    present = [] if story.cast else participant_pages(database, [(view, story.uid, Page())])[0][0].items
    footing.meet(company := story.cast or [each.uid for each in present])
    for uid in company:
        casting.cast("protagonists", uid, ())
    heroes = casting.ids("protagonists")
    own = footing.ties(heroes)
    banners = _banners([each for each in own if each.type in _SERVING and each.subject in heroes], len(heroes))
    side, ties = {*heroes, *banners}, [*own, *footing.ties(banners)]
    friends = {uid for each in own if each.type in FRIENDLY for uid in each.entities}
    friends |= {each.object for each in ties if each.type in _SERVING and each.subject in banners}
    conflicts = _conflicts(database, view)
    footing.meet(uid for each in conflicts[:50] for uid in each.parties)

    def oppose(finding: Finding, foes: Iterable[str]) -> None:
        why = [*claims_of(finding.reasons[:1]), *(banners[uid] for uid in finding.parties if uid in banners)]
        cast = [casting.cast("antagonists", uid, why, *_ACTORS) for uid in foes if uid not in friends]
        if any(cast) and not casting.conflict:
            casting.conflict = with_small_articles(finding.reasons[0].text)
            for reason in (each for each in finding.reasons if each.over):
                casting.cast("prize", str(reason.over), reason.claims)

    for finding in (each for each in conflicts if side.intersection(each.parties)):
        oppose(finding, (uid for uid in finding.parties if uid not in side))
    for tie in (each for each in ties if each.type in _HOSTILE):
        for uid in (uid for uid in tie.entities if uid not in side and uid not in friends):
            if casting.cast("antagonists", uid, [tie], *_ACTORS):
                casting.conflict = casting.conflict or with_small_articles(footing.ground(tie).text)
    # With no quarrel of their own, they can be drawn into the world's sharpest.
    for finding in conflicts[:50]:
        if not casting.ids("antagonists"):
            losers = finding.reasons[0].losers
            oppose(finding, [uid for uid in finding.parties if uid not in side and (uid,) != losers])
    for tie in sorted((each for each in own if each.type not in _HOSTILE), key=lambda each: each.type not in FRIENDLY):
        for uid in tie.entities:
            casting.cast("supporting", uid, [tie], *_ACTORS)
    _find_places(casting)
    footing.meet(uid for each in casting.claims.values() for uid in each.entities)
    return casting


def _banners(posts: Sequence[Relationship], heroes: int) -> dict[str, Relationship]:
    """If most of them serve one together, what one of them serves besides is not their side."""
    served = Counter(whole for _, whole in {(each.subject, each.object) for each in posts})
    common = {whole for whole, count in served.items() if count > heroes / 2}
    return {each.object: each for each in posts if each.object in common or not common}


def _conflicts(database: Database, view: View) -> list[Finding]:
    try:
        return [each for each in analyses(database, [view])[0].conflicts if each.reasons]
    except RefusedError:
        # A world with too many goals to compare still has its enmities.
        return []


def _find_places(casting: Casting) -> None:
    footing = casting.footing
    for uid in casting.ids("prize"):
        casting.cast("places", uid, (), EntityKind.LOCATION)
    slots = [(footing.view, placement_slot(uid)) for uid in casting.ids("protagonists", "prize", "antagonists")]
    for found in last_in_slots(footing.database, slots):
        if found and found.status is ClaimStatus.CURRENT and isinstance(found.claim, Placement) and found.claim.object:
            casting.cast("places", found.claim.object, [found.claim], EntityKind.LOCATION)
