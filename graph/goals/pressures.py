"""What threatens each party: others' goals, strained ties, divided members, foes who may join, and time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from graph.errors import quoted
from graph.goals.findings import Finding, Reason, claims_of
from graph.goals.findings import GoalReasonKind as Kind
from graph.goals.meetings import INDIRECT
from graph.goals.situation import Situation, weight_of

# Beneath this, two foes are more apart than together.
_LIKELY = 0.5
_MOST_UNIONS = 3

Pressure = tuple[str, Reason]


def pressures(situation: Situation, conflicts: Sequence[Finding], alliances: Sequence[Finding]) -> list[Finding]:
    found: defaultdict[str, list[Reason]] = defaultdict(list)
    for party, reason in (
        *((loser, clash) for each in conflicts for clash in each.reasons for loser in clash.losers),
        *(pressure for each in conflicts for pressure in (*_strains(situation, each), *_divisions(situation, each))),
        *_unions(situation, conflicts, alliances),
        *_deadlines(situation),
    ):
        found[party].append(reason)
    return [Finding.of([party], reasons) for party, reasons in found.items()]


def _strains(situation: Situation, conflict: Finding) -> Iterator[Pressure]:
    for tie in conflict.restraints:
        text = f"{tie.text.removesuffix('.')}, but their interests clash."
        reason = Reason(Kind.STRAINED_TIE, text, INDIRECT, claims_of([tie, conflict.reasons[0]]))
        yield from ((party, reason) for party in conflict.parties)


def _divisions(situation: Situation, conflict: Finding) -> Iterator[Pressure]:
    one, other = (situation.members[party] for party in conflict.parties)
    for member in one.keys() & other.keys():
        posts = (one[member], other[member])
        held = " and ".join(f"{each.words} {situation.name(each.whole)}" for each in posts)
        text = f"{situation.name(member)} is {held}, whose interests clash."
        claims = (*posts[0].claims, *posts[1].claims, *conflict.reasons[0].claims)
        reason = Reason(Kind.DIVIDED_LOYALTY, text, INDIRECT, claims, member)
        yield from ((party, reason) for party in conflict.parties)


def _unions(situation: Situation, conflicts: Sequence[Finding], alliances: Sequence[Finding]) -> Iterator[Pressure]:
    """For each party, the likeliest few alliances among those who threaten it."""
    threats: defaultdict[str, dict[str, Reason]] = defaultdict(dict)
    for conflict in conflicts:
        for foe, party in permutations(conflict.parties):
            if threat := next((each for each in conflict.reasons if party in each.losers), None):
                threats[foe][party] = threat
    told: defaultdict[str, int] = defaultdict(int)
    for alliance in (each for each in alliances if each.strength >= _LIKELY):
        one, other = alliance.parties
        verb = "stand together" if other in situation.allies[one] else "may join forces"
        for party in threats[one].keys() & threats[other].keys():
            told[party] += 1
            if told[party] <= _MOST_UNIONS:
                text = f"{situation.name(one)} and {situation.name(other)} {verb} against {situation.name(party)}."
                claims = claims_of([threats[one][party], threats[other][party], *alliance.reasons])
                yield party, Reason(Kind.FOES_UNITING, text, round(INDIRECT * alliance.strength, 3), claims)


def _deadlines(situation: Situation) -> Iterator[Pressure]:
    for party, goals in situation.goals.items():
        for fact, goal in goals:
            if due := situation.view.show(fact.end_date):
                text = f"Time runs out at {due} for the goal {quoted(str(fact.text), 200)}"
                yield party, Reason(Kind.DEADLINE, text, round(INDIRECT * weight_of(goal.priority), 3), (fact,))
