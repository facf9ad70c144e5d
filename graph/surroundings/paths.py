"""The shortest way from one entity to another, searched for from both ends.

Every choice and limit counts only the ties that the view has, so secrets change neither the path nor the outcome.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from typing import Any, NamedTuple

from cypher.statements import statement
from graph.canon.claim_reads import Viewed
from graph.canon.entity import Entity
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.store.database import Database, Row
from graph.surroundings.ties import Walk, by_ends, check_range, entities_of, ties_among, without_loops

_ONWARD = statement("queries/surroundings/onward")
LONGEST = 100
MOST_FOLLOWED = 50_000
# A level with more ties than this is read only if the other end's is no better.
FEW = 250


class Outcome(StrEnum):
    FOUND = "FOUND"
    NONE = "NONE"
    TOO_FAR = "TOO_FAR"
    GAVE_UP = "GAVE_UP"


class Step(NamedTuple):
    start: Entity
    end: Entity
    ties: list[Viewed]


@dataclass(frozen=True)
class Path:
    outcome: Outcome
    steps: Sequence[Step] = ()

    @property
    def ties(self) -> list[Viewed]:
        return [tie for step in self.steps for tie in step.ties]


class _Hop(NamedTuple):
    near: str
    far: str
    order: int


@dataclass
class _End:
    """How far the search has come from one end."""

    walk: Walk
    goals: tuple[str, str]
    level: set[str]
    passed: set[str]
    hops: list[list[_Hop]] = field(default_factory=list)
    # All that leads on from its level, once that was read.
    ahead: list[_Hop] | None = None
    is_crowded: bool = False

    def ask(self, **more: Any) -> Row:
        return self.walk.ask(self.passed, self.goals, uids=list(self.level), **more)

    def advance(self) -> None:
        self.hops.append(self.ahead or [])
        self.level = {hop.far for hop in self.hops[-1]}
        self.passed |= self.level
        self.ahead, self.is_crowded = None, len(self.level) > FEW

    def leading_to(self, met: set[str]) -> Iterable[_Hop]:
        for hops in reversed(self.hops):
            useful = [hop for hop in hops if hop.far in met]
            met = {hop.near for hop in useful}
            yield from useful


def shortest_path(
    database: Database, view: View, start: str, end: str, along: Mapping[str, Any] | None, within: int
) -> Path:
    check_range(within, "within", 1, LONGEST)
    walk = Walk.read(database, view, along)
    goals = bind(database, view, [start], None, "from")[0].uid, bind(database, view, [end], None, "to")[0].uid
    return without_loops(database, walk, lambda walk: _search(database, walk, goals, within))


def _search(database: Database, walk: Walk, goals: tuple[str, str], within: int) -> Path:
    ends = [_End(way, goals, {uid}, {uid}) for way, uid in zip((walk, walk.backwards), goals, strict=True)]
    followed = 0
    while not (met := ends[0].level & ends[1].level):
        unread = [each for each in ends if each.ahead is None and not each.is_crowded]
        for each, hops in zip(unread, _onward(database, [each.ask() for each in unread], FEW), strict=True):
            each.ahead, each.is_crowded = hops, hops is None
        if any(each.ahead == [] for each in ends):
            return Path(Outcome.NONE)
        if sum(len(each.hops) for each in ends) == within:
            return Path(Outcome.TOO_FAR)
        if all(each.ahead is None for each in ends):
            _break_through(database, ends, MOST_FOLLOWED - followed)
        cheaper = min((each for each in ends if each.ahead is not None), key=lambda e: len(e.ahead or ()), default=None)
        if cheaper is None:
            return Path(Outcome.GAVE_UP)
        if not cheaper.ahead:
            return Path(Outcome.NONE)
        followed += len(cheaper.ahead)
        cheaper.advance()
    return Path(Outcome.FOUND, _steps(database, walk, _by_oldest_ties(ends, met)))


def _onward(database: Database, asks: Sequence[Row], most: int) -> list[list[_Hop] | None]:
    """None where there are too many."""
    answers = (row["ties"] for (row,) in database.ask(_ONWARD, asks, rows=most + 1))
    return [[_Hop(*each) for each in ties] if len(ties) <= most else None for ties in answers]


def _break_through(database: Database, ends: Sequence[_End], most: int) -> None:
    """Read ahead when both levels are crowded. If they touch, the ties between them are all that is needed."""
    narrow, wide = sorted(ends, key=lambda each: len(each.level))
    most = max(most, FEW)
    (narrow.ahead,) = _onward(database, [narrow.ask(only=dict.fromkeys(wide.level, True))], most)
    for each in (narrow, wide) if narrow.ahead == [] else ():
        (each.ahead,) = _onward(database, [each.ask()], most)
        if each.ahead is not None:
            return


def _by_oldest_ties(ends: Sequence[_End], met: set[str]) -> list[str]:
    """Of all the shortest paths, the one that takes the oldest tie at each step, wherever the two ends met."""
    turned = (_Hop(hop.far, hop.near, hop.order) for hop in ends[1].leading_to(met))
    onward: dict[str, str] = {}
    for hop in sorted((*ends[0].leading_to(met), *turned), key=lambda hop: hop.order):
        onward.setdefault(hop.near, hop.far)
    uids = [ends[0].goals[0]]
    while uids[-1] in onward:
        uids.append(onward[uids[-1]])
    return uids


def _steps(database: Database, walk: Walk, uids: Sequence[str]) -> list[Step]:
    ties, _ = ties_among(database, walk, dict(zip(uids, ("", *uids), strict=False)))
    entities, between = entities_of(database, walk.view, uids), by_ends(ties)
    steps = []
    for near, far in pairwise(uids):
        onward = [tie for tie in between.get(frozenset((near, far)), ()) if walk.leads_from(near, tie)]
        steps.append(Step(entities[near], entities[far], onward))
    return steps
