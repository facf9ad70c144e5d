"""Reads for a keeper's view, each in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from cypher.statements import statement
from graph.canon.claim_reads import last_in_slots
from graph.canon.claims import Claim, ClaimKind, Fact, Placement, Relationship
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id
from graph.canon.tree import ancestries
from graph.canon.view import View
from graph.canon.vocabulary import placement_slot
from graph.errors import ErrorCode, refusal
from graph.goals.reads import MOST_GOALS, GoalList, goal_pages
from graph.goals.situation import TIES, Situation
from graph.paging import Page
from graph.store.database import Database
from graph.tensions.climate import Climate
from graph.tensions.gone import the_gone

MOST_TIES = 20_000
MOST_SECRETS = 2_000
MOST_PLAIN_MEMBERS = 10

_TIES = statement("queries/tensions/ties")
_SECRETS = statement("queries/tensions/secrets")
_PLAYED = statement("queries/tensions/played")
_EFFORTS = statement("queries/tensions/efforts")
_HOLDERS = statement("queries/state/holders")
_LESSER = ("MEMBER_OF", "WORKS_FOR", "SERVES")
_TELLING = (ClaimKind.FACT, ClaimKind.EVENT, ClaimKind.STATE, ClaimKind.RELATIONSHIP, ClaimKind.PLACEMENT)


def read_climate(database: Database, view: View, cast: Collection[str], others: Iterable[str] = ()) -> Climate:
    """`cast` is a story's, and `others` are entities that are wanted though they may have no goal or tie."""
    goals, played = _goals(database, view), [row["uid"] for row in database.run(_PLAYED, ask=view.ask())]
    wanted = {*cast, *played, *others, *(uid for each in goals for uid in each.entities)}
    ties = list(_without_the_crowd(_without_lesser_posts(_ties(database, view)), wanted))
    found = _entities(database, view, wanted.union(*(each.entities for each in ties)))
    placements = _placements(database, view, {each.uid for each in found.values()})
    found |= _entities(database, view, {str(each.object) for each in placements} - found.keys())
    entities = {each.uid: each for each in found.values()}
    gone = the_gone(database, view, entities)
    living = entities.keys() - gone

    def role(uid: str) -> str | None:
        return getattr(entities[uid].record, "role", None)

    players = {
        *(found[uid].uid for uid in played if uid in found),
        *(found[uid].uid for uid in cast if uid in found and role(found[uid].uid) is None),
    }
    situation = Situation(
        view,
        [each for each in goals if each.subject in living and all(uid in entities for uid in each.entities)],
        [each for each in ties if living.issuperset(each.entities)],
        [each for each in placements if each.object in entities],
        entities,
    )
    return Climate(situation, frozenset(gone), frozenset(players - gone), found | entities)


def _without_lesser_posts(ties: Collection[Relationship]) -> list[Relationship]:
    """Of two ties between a member and a faction a situation keeps the first, which has to be the leadership."""
    led = {(each.subject, each.object) for each in ties if each.type == "LEADS"}
    return [each for each in ties if not (each.type in _LESSER and (each.subject, each.object) in led)]


def _without_the_crowd(ties: Collection[Relationship], wanted: Collection[str]) -> Iterator[Relationship]:
    """Members with no other tie make no tension, and loading thousands of them would be most of the cost."""
    tied = Counter(uid for each in ties for uid in each.entities)
    plain: Counter[str] = Counter()
    for tie in sorted(ties, key=lambda each: each.order):
        is_plain = tie.type in _LESSER and tied[str(tie.subject)] == 1 and tie.subject not in wanted
        plain[tie.object] += is_plain
        if not is_plain or plain[tie.object] <= MOST_PLAIN_MEMBERS:
            yield tie


def _goals(database: Database, view: View) -> list[Fact]:
    ((found, total),) = goal_pages(database, [(GoalList(view), Page(MOST_GOALS))])
    if found.has_next:
        raise refusal(ErrorCode.TOO_LARGE, f"There are {total:,} current goals; the co-pilot reads {MOST_GOALS:,}.")
    return [each.claim for each in found.items if isinstance(each.claim, Fact)]


def _ties(database: Database, view: View) -> list[Relationship]:
    rows = database.run(_TIES, ask=view.ask(types=sorted(TIES)), rows=MOST_TIES + 1)
    if len(rows) > MOST_TIES:
        message = f"The co-pilot reads at most {MOST_TIES:,} current alliances, enmities, memberships and holdings."
        raise refusal(ErrorCode.TOO_LARGE, message)
    return [view.record(Relationship, row["tie"]) for row in rows]


def _entities(database: Database, view: View, uids: Collection[str]) -> dict[str, Entity]:
    found = entities_by_id(database, [(view, uid) for uid in uids])
    return {uid: each for uid, each in zip(uids, found, strict=True) if each}


def _placements(database: Database, view: View, uids: Collection[str]) -> list[Placement]:
    above = ancestries(database, [(view, uid) for uid in uids])
    # The top of a chain is left out, since in a loop its placement does not count.
    inner = {each for uid, its in zip(uids, above, strict=True) for each in [uid, *its.ancestors][:-1]}
    placed = last_in_slots(database, [(view, placement_slot(uid)) for uid in inner])
    return [each.claim for each in placed if each and isinstance(each.claim, Placement) and each.claim.object]


def shared_secrets(database: Database, view: View) -> list[Claim]:
    """The newest that someone other than their subject has been told, or is going to be."""
    rows = database.run(_SECRETS, ask=view.ask(kinds=_TELLING), rows=MOST_SECRETS)
    return [view.record(Claim, row["claim"]) for row in rows]


def value_holders(database: Database, view: View, key: str) -> list[str]:
    return [row["subject"] for row in database.run(_HOLDERS, ask=view.ask(key=key))]


def efforts_of(database: Database, view: View, uids: Collection[str]) -> defaultdict[str, list[Claim]]:
    """Each one's current states, and its events that rest on another claim, oldest first."""
    claims = [view.record(Claim, row["claim"]) for row in database.run(_EFFORTS, ask=view.ask(uids=list(uids)))]
    found: defaultdict[str, list[Claim]] = defaultdict(list)
    for claim in sorted(claims, key=lambda each: each.order):
        found[str(claim.subject)].append(claim)
    return found
