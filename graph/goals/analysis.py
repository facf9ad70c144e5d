"""Points of conflict, likely alliances and pressure points, from one view's goals and ties."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import TypeVar

from graph.canon.view import View
from graph.errors import ErrorCode, refusal
from graph.goals.enemies import common_enemies
from graph.goals.findings import Finding, Reason
from graph.goals.findings import GoalReasonKind as Kind
from graph.goals.meetings import meetings
from graph.goals.pressures import pressures
from graph.goals.reads import situation_of
from graph.goals.situation import Pair, Situation
from graph.store.database import Database

T = TypeVar("T")

MOST_COMPARISONS = 20_000
_STANDING = 0.5
_SCRUPLE = 0.3


@dataclass(frozen=True)
class Analysis:
    """Each list has its strongest first."""

    conflicts: list[Finding]
    alliances: list[Finding]
    pressures: list[Finding]

    def about(self, entity: str) -> "Analysis":
        """The findings that an entity is a party to, or is at stake in."""

        def kept(findings: list[Finding]) -> list[Finding]:
            return [each for each in findings if entity in (*each.parties, *(why.over for why in each.reasons))]

        pressed = [each for each in self.pressures if entity in each.parties]
        return Analysis(kept(self.conflicts), kept(self.alliances), pressed)


def analyses(database: Database, views: Sequence[View]) -> list[Analysis]:
    return [analyse(situation_of(database, view)) for view in views]


def analyse(situation: Situation) -> Analysis:
    clashes: defaultdict[Pair, list[Reason]] = defaultdict(list)
    accords: defaultdict[Pair, list[Reason]] = defaultdict(list)
    for meeting in filter(None, _bounded(meetings(situation))):
        (clashes if meeting.is_clash else accords)[meeting.parties].append(meeting.reason)
    conflicts = _ranked(situation, (_conflict(situation, *each) for each in clashes.items()))
    for pair, reason in list(_bounded(common_enemies(situation, conflicts, accords))):
        if reason:
            accords[pair].append(reason)
    # A leader and their faction are one side already.
    apart = (pair for pair in accords if not situation.kinship(pair))
    alliances = _ranked(situation, (_alliance(situation, pair, accords[pair], clashes.get(pair, [])) for pair in apart))
    return Analysis(conflicts, alliances, _ranked(situation, pressures(situation, conflicts, alliances)))


def _bounded(comparisons: Iterable[T]) -> Iterator[T]:
    for done, each in enumerate(comparisons):
        if done == MOST_COMPARISONS:
            message = f"The goals meet in more than {MOST_COMPARISONS:,} ways, which is the limit of an analysis."
            raise refusal(ErrorCode.TOO_LARGE, message)
        yield each


def _ranked(situation: Situation, findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda each: (-each.strength, *map(situation.place, each.parties)))


def _standing(situation: Situation, pair: Pair, kind: Kind) -> list[Reason]:
    one, other = pair
    if not (tie := (situation.allies if kind is Kind.ALLIANCE else situation.enemies)[one].get(other)):
        return []
    return [Reason(kind, f"{situation.both(pair)} are {tie.words}.", round(_STANDING * tie.weight, 3), (tie.claim,))]


def _conflict(situation: Situation, pair: Pair, clashes: list[Reason]) -> Finding:
    restraints = _standing(situation, pair, Kind.ALLIANCE)
    if kin := situation.kinship(pair):
        text = f"{situation.name(kin.part)} is {kin.words} {situation.name(kin.whole)}."
        restraints.append(Reason(Kind.KINSHIP, text, _STANDING, kin.claims))
    reasons = clashes + _standing(situation, pair, Kind.ENMITY)
    return Finding.of(sorted(pair, key=situation.place), reasons, restraints)


def _alliance(situation: Situation, pair: Pair, accords: list[Reason], clashes: list[Reason]) -> Finding:
    restraints = [*clashes, *_standing(situation, pair, Kind.ENMITY), *_scruples(situation, pair)]
    reasons = accords + _standing(situation, pair, Kind.ALLIANCE)
    return Finding.of(sorted(pair, key=situation.place), reasons, restraints)


def _scruples(situation: Situation, pair: Pair) -> Iterator[Reason]:
    for user, objector in permutations(pair):
        used, refused = situation.methods[user], situation.refusals[objector]
        for method in used.keys() & refused.keys():
            (words, deed), (_, line) = used[method], refused[method]
            text = f"{situation.name(user)} would use {words}, which {situation.name(objector)} will not stand."
            yield Reason(Kind.REFUSED_METHOD, text, _SCRUPLE, (deed, line))
