"""Parties who are at odds with the same third, which is a cause to join even with no aim in common."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from graph.canon.claims import Claim
from graph.errors import listed
from graph.goals.findings import Finding, Reason
from graph.goals.findings import GoalReasonKind as Kind
from graph.goals.meetings import INDIRECT
from graph.goals.situation import Pair, Situation

# A milder hostility drives nobody into another's arms.
_AT_ODDS = 0.3
_MOST_NAMED = 5


class Hostility(NamedTuple):
    weight: float
    claims: tuple[Claim, ...]


def _foes(situation: Situation, conflicts: Iterable[Finding]) -> dict[str, dict[str, Hostility]]:
    """Whom each party with goals is at odds with, by a conflict or else by an enmity."""
    foes = {
        party: {foe: Hostility(tie.weight, (tie.claim,)) for foe, tie in situation.enemies[party].items()}
        for party in situation.goals
    }
    for conflict in conflicts:
        for party, foe in permutations(conflict.parties):
            if party in foes and not conflict.restraints:
                foes[party][foe] = Hostility(conflict.strength, conflict.reasons[0].claims)
    return {party: {foe: each for foe, each in own.items() if each.weight >= _AT_ODDS} for party, own in foes.items()}


def common_enemies(
    situation: Situation, conflicts: Sequence[Finding], accords: Mapping[Pair, list[Reason]]
) -> Iterator[tuple[Pair, Reason | None]]:
    foes = _foes(situation, conflicts)
    opponents: defaultdict[str, set[str]] = defaultdict(set)
    for party, own in foes.items():
        for foe in own:
            opponents[foe].add(party)
    # Rivals for one prize all have each other for enemies, which alone gives them no cause to join.
    rivals = {frozenset(each.parties) for each in conflicts} - accords.keys()
    for party, own in foes.items():
        for other in set().union(*(opponents[foe] for foe in own)):
            if party < other and (pair := frozenset({party, other})) not in rivals:
                told = {each.over for each in accords.get(pair, ()) if each.kind is Kind.COMMON_ENEMY}
                shared = sorted((own.keys() & foes[other].keys()) - told, key=situation.place)
                yield pair, _common_enemy(situation, pair, shared, foes) if shared else None


def _common_enemy(
    situation: Situation, pair: Pair, shared: Sequence[str], foes: Mapping[str, Mapping[str, Hostility]]
) -> Reason:
    """It counts for as much as the milder of the two hostilities, towards the foe for whom that is most."""
    felt = [[foes[party][foe] for party in sorted(pair, key=situation.place)] for foe in shared]
    weight = round(INDIRECT * max(min(one.weight, other.weight) for one, other in felt), 3)
    text = f"{situation.both(pair)} are both at odds with {listed(map(situation.name, shared), _MOST_NAMED)}."
    claims = tuple(claim for both in felt[:_MOST_NAMED] for each in both for claim in each.claims)
    return Reason(Kind.COMMON_ENEMY, text, weight, claims, None if shared[1:] else shared[0])
