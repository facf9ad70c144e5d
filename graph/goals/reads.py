"""Reads a view's goals, and the ties and placements that bear on them."""

from collections.abc import Sequence
from dataclasses import dataclass

from cypher.statements import statement
from graph.canon.claim_reads import ClaimStatus, Viewed, last_in_slots
from graph.canon.claims import Fact, Placement, Relationship
from graph.canon.entity_reads import entities_by_id
from graph.canon.mentions import bind
from graph.canon.tree import ancestries
from graph.canon.view import View
from graph.canon.vocabulary import placement_slot
from graph.errors import ErrorCode, refusal
from graph.goals.situation import TIES, Situation, backer_in
from graph.paging import Page, Slice, counted_pages
from graph.store.database import Database

_PAGE = statement("queries/goals/page")
_TIES = statement("queries/goals/ties")

MOST_GOALS = 1_000


@dataclass(frozen=True)
class GoalList:
    view: View
    subject: str | None = None
    target: str | None = None
    statuses: tuple[str, ...] = (ClaimStatus.CURRENT,)


def id_of(database: Database, view: View, mention: str | None, argument: str) -> str | None:
    """Of the entity that an optional argument names."""
    return None if mention is None else bind(database, view, [mention], None, argument)[0].uid


def goal_pages(database: Database, asks: Sequence[tuple[GoalList, Page]]) -> list[tuple[Slice[Viewed], int]]:
    questions = [
        (wanted.view.ask(subject=wanted.subject, target=wanted.target, statuses=wanted.statuses), page)
        for wanted, page in asks
    ]
    return [
        (Slice([Viewed.of(wanted.view, row) for row in found.items], found.places, found.has_next), total)
        for (wanted, _), (found, total) in zip(asks, counted_pages(database, _PAGE, questions, dict), strict=True)
    ]


def situation_of(database: Database, view: View) -> Situation:
    ((found, total),) = goal_pages(database, [(GoalList(view), Page(MOST_GOALS))])
    if found.has_next:
        message = f"There are {total:,} current goals; the limit of an analysis is {MOST_GOALS:,}."
        raise refusal(ErrorCode.TOO_LARGE, message)
    goals = [each.claim for each in found.items if isinstance(each.claim, Fact)]
    named = list({uid for each in goals for uid in each.entities})
    above = ancestries(database, [(view, uid) for uid in named])
    chains = [[uid, *each.ancestors] for uid, each in zip(named, above, strict=True)]
    # The top of a chain is left out, since in a loop its placement does not count.
    placed = last_in_slots(database, list({(view, placement_slot(uid)) for chain in chains for uid in chain[:-1]}))
    placements = [each.claim for each in placed if each and isinstance(each.claim, Placement)]
    near = {uid for chain in chains for uid in chain}
    ties = _ties(database, view, near)
    # Those who hold a target take part too, goals or none, so their own ties count.
    ties |= _ties(database, view, {uid for each in ties.values() if (uid := backer_in(each, near))} - near)
    uids = near.union(*(each.entities for each in ties.values()))
    entities = {each.uid: each for each in entities_by_id(database, [(view, uid) for uid in uids]) if each}
    return Situation(view, goals, list(ties.values()), placements, entities)


def _ties(database: Database, view: View, uids: set[str]) -> dict[str, Relationship]:
    answers = database.ask(_TIES, [view.ask(uids=list(uids))] if uids else [], types=sorted(TIES))
    return {row["tie"]["uid"]: view.record(Relationship, row["tie"]) for rows in answers for row in rows}
