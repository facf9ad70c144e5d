"""Keeps recaps, and works out on reading which of them a retcon has outdated."""

from collections.abc import Sequence
from dataclasses import dataclass

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.canon.claim_reads import claims_by_id
from graph.canon.claims import Claim
from graph.canon.entity_reads import entities_by_id
from graph.canon.view import View
from graph.errors import ErrorCode, quoted, refusal
from graph.evidence.reads import passages_by_id
from graph.ranges.models import Summary
from graph.ranges.reads import EVERY_RANGE, last_ranges
from graph.recaps.material import claims_citing, sentences_for
from graph.recaps.models import Recap
from graph.store.database import Database, Store
from graph.stories.models import Turn
from graph.stories.reads import find_stories, require_story
from graph.stories.writing import Writing, write

_OF_STORY = statement("queries/recaps/of_story")
_RESTING = statement("queries/recaps/resting")
_SAVE = statement("queries/recaps/save")
_DELETE = statement("queries/recaps/delete")

MOST_KEPT = 1_000


@dataclass(frozen=True)
class Cited:
    """What a kept recap rests on, and the view that reads it."""

    view: View
    claims: frozenset[str]
    turns: frozenset[str]
    without: frozenset[str]

    @classmethod
    def by(cls, view: View, recap: Recap) -> "Cited":
        return cls(view, frozenset(recap.claims), frozenset(recap.turns), frozenset(recap.without))

    def has(self, claim: Claim) -> bool:
        return claim.uid not in self.without and (claim.uid in self.claims or not self.turns.isdisjoint(claim.passages))


@dataclass(frozen=True)
class Outdating:
    claim: str
    text: str
    reason: str


@dataclass(frozen=True)
class Resting:
    recaps: list[Recap]
    summaries: list[Summary]


def keep(store: Store, viewer: Viewer, recap: Recap) -> Recap:
    """To keep the same recap again changes nothing."""
    viewer.must_keep("keep a recap")

    def save(writing: Writing) -> Recap:
        story = require_story(writing.transaction, writing.view, recap.story)
        kept = kept_recaps(writing.transaction, viewer, writing.view, story.uid)
        if same := next((each for each in kept if each.uid == recap.uid), None):
            return same
        if len(kept) >= MOST_KEPT:
            raise refusal(ErrorCode.TOO_LARGE, f"A story keeps at most {MOST_KEPT:,} recaps. Discard one.", "story")
        writing.transaction.run(_SAVE, recap=recap.to_row())
        return recap

    return write(store, viewer, recap.universe, save)


def discard(store: Store, viewer: Viewer, universe: str, uid: str) -> str:
    """Its title."""
    viewer.must_keep("discard a recap")

    def delete(writing: Writing) -> str:
        for row in writing.transaction.run(_DELETE, universe=writing.view.universe, uid=uid[:200]):
            return str(row["title"])
        raise refusal(ErrorCode.NOT_FOUND, f"No kept recap has the id {quoted(uid)}.", "recap")

    return write(store, viewer, universe, delete)


def kept_recaps(database: Database, viewer: Viewer, view: View, story: str) -> list[Recap]:
    """Of a story that the view was given, newest first."""
    rows = database.run(_OF_STORY, universe=view.universe, story=story)
    return _handed_to(database, viewer, view, [Recap.from_row(row["recap"]) for row in rows])


def _handed_to(database: Database, viewer: Viewer, view: View, recaps: list[Recap]) -> list[Recap]:
    if view.sees_all:
        # A narrator sees all of canon, but not a keeper's notes.
        return [each for each in recaps if viewer.keeps or not each.for_keepers]
    uids = sorted({uid for each in recaps for uid in each.readers})
    now = entities_by_id(database, [(view.as_keeper(), uid) for uid in uids])
    today = {uid: entity.uid for uid, entity in zip(uids, now, strict=True) if entity}

    def is_theirs(recap: Recap) -> bool:
        readers = {today.get(uid) for uid in recap.readers}
        return not readers or (all if view.in_common else any)(uid in readers for uid in view.knowers)

    return [each for each in recaps if not each.for_keepers and is_theirs(each)]


def outdatings(database: Database, asks: Sequence[Cited]) -> list[list[Outdating]]:
    """For each recap, the retcons since it was made that the view knows of."""
    known: dict[View, list[tuple[Claim, str]]] = {}
    for view in {ask.view for ask in asks}:
        own = [ask for ask in asks if ask.view == view]
        cited = claims_by_id(database, [(view, uid) for uid in {uid for ask in own for uid in ask.claims}])
        quoting = claims_citing(database, view, {uid for ask in own for uid in ask.turns}, retconned=True)
        every = {each.uid: each for each in (*quoting, *(each.claim for each in cited if each)) if each.retconned}
        claims = sorted(every.values(), key=lambda each: each.order)
        known[view] = list(zip(claims, sentences_for(database, view, claims), strict=True))
    return [
        [Outdating(claim.uid, text, claim.retcon_reason or "") for claim, text in known[ask.view] if ask.has(claim)]
        for ask in asks
    ]


def resting_on(database: Database, viewer: Viewer, view: View, claims: Sequence[Claim]) -> Resting:
    """The kept recaps and the sealed ranges' newest summaries that rest on some claims, as far as the view has them."""
    recaps: dict[str, Recap] = {}
    summaries: dict[str, Summary] = {}
    for claim in claims:
        for row in database.run(_RESTING, universe=view.universe, claim=claim.uid, turns=list(claim.passages)):
            recaps[row["recap"]["uid"]] = Recap.from_row(row["recap"])
        for turn in passages_by_id(database, [(view, uid) for uid in claim.passages]):
            if not isinstance(turn, Turn):
                continue
            for each in last_ranges(database, view, turn.story, EVERY_RANGE, turn.source):
                if each.summary and each.sealed.start <= turn.position < each.sealed.stop:
                    summaries[each.summary.uid] = each.summary
    handed = _handed_to(database, viewer, view, list(recaps.values()))
    stories = find_stories(database, [(view, each.story) for each in handed])
    return Resting([each for each, story in zip(handed, stories, strict=True) if story], list(summaries.values()))
