"""Points of conflict, likely alliances and pressure points, from one view's goals and ties."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations, product
from typing import TypeVar

from graph.canon.claims import Claim
from graph.canon.view import View
from graph.errors import ErrorCode, listed, refusal
from graph.goals.findings import Finding, Reason
from graph.goals.findings import GoalReasonKind as Kind
from graph.goals.meetings import INDIRECT, meetings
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
    for pair, reason in _common_enemies(situation, clashes, accords):
        accords[pair].append(reason)
    conflicts = _ranked(situation, (_conflict(situation, *each) for each in clashes.items()))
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


def _common_enemies(
    situation: Situation, clashes: Mapping[Pair, list[Reason]], accords: Mapping[Pair, list[Reason]]
) -> list[tuple[Pair, Reason]]:
    """Between parties with goals who are at odds with the same third, by their goals or by an enmity."""
    opponents: defaultdict[str, dict[str, tuple[Claim, ...]]] = defaultdict(dict)
    for party in situation.goals:
        for foe, enmity in situation.enemies[party].items():
            opponents[foe][party] = (enmity.claim,)
    for pair, reasons in clashes.items():
        for party, foe in permutations(pair):
            if party in situation.goals and foe not in situation.allies[party] and not situation.kinship(pair):
                opponents[foe].setdefault(party, Finding.of(pair, reasons).reasons[0].claims)
    shared: defaultdict[Pair, list[str]] = defaultdict(list)
    met = ((foe, frozenset(pair)) for foe, parties in opponents.items() for pair in combinations(parties, 2))
    # Rivals for one prize all have each other for enemies, which gives them no cause to join.
    for foe, pair in _bounded((foe, pair) for foe, pair in met if pair not in clashes or pair in accords):
        if not any(each.kind is Kind.COMMON_ENEMY and each.over == foe for each in accords.get(pair, ())):
            shared[pair].append(foe)
    found = []
    for pair, foes in shared.items():
        foes.sort(key=situation.place)
        parties = sorted(pair, key=situation.place)
        text = f"{_both(situation, pair)} are both at odds with {listed(map(situation.name, foes))}."
        claims = tuple(claim for foe in foes for party in parties for claim in opponents[foe][party])
        found.append((pair, Reason(Kind.COMMON_ENEMY, text, INDIRECT, claims, None if foes[1:] else foes[0])))
    return found


def _both(situation: Situation, pair: Pair) -> str:
    return " and ".join(map(situation.name, sorted(pair, key=situation.place)))


def _standing(situation: Situation, pair: Pair, kind: Kind) -> list[Reason]:
    one, other = pair
    if not (tie := (situation.allies if kind is Kind.ALLIANCE else situation.enemies)[one].get(other)):
        return []
    return [Reason(kind, f"{_both(situation, pair)} are {tie.words}.", round(_STANDING * tie.weight, 3), (tie.claim,))]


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
        for (deed, used), (line, held) in product(situation.goals.get(user, ()), situation.goals.get(objector, ())):
            for method in held.will_not_stand(used):
                text = f"{situation.name(user)} would use {method}, which {situation.name(objector)} will not stand."
                yield Reason(Kind.REFUSED_METHOD, text, _SCRUPLE, (deed, line))
