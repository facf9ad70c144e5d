"""Runs the rules, and words what they find."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from graph.contradictions.breaches import broken_axioms
from graph.contradictions.causes import effects_before_causes
from graph.contradictions.dead import dead_acting
from graph.contradictions.dossier import Dossier
from graph.contradictions.findings import ContradictionRule, Finding
from graph.contradictions.owners import two_owners
from graph.contradictions.places import two_places
from graph.contradictions.sides import allies_and_enemies
from graph.gate.models import Change
from graph.time.reckoning import Reckoning

_RULES: dict[ContradictionRule, Callable[[Dossier], Iterator[Finding]]] = {
    ContradictionRule.DEAD_ACTING: dead_acting,
    ContradictionRule.TWO_PLACES: two_places,
    ContradictionRule.ALLY_AND_ENEMY: allies_and_enemies,
    ContradictionRule.TWO_OWNERS: two_owners,
    ContradictionRule.EFFECT_BEFORE_CAUSE: effects_before_causes,
    ContradictionRule.BROKEN_AXIOM: broken_axioms,
}


@dataclass(frozen=True)
class Report:
    """Findings, with what it takes to show them. A draft's names and claims cannot be looked up afterwards."""

    findings: Sequence[Finding]
    names: Mapping[str, str]
    reckoning: Reckoning
    # In a review: the claims that are not yet canon as they stand here, and by finding the changes that raise it.
    proposed: Collection[str]
    faults: Mapping[str, Sequence[Change]]

    @classmethod
    def of(
        cls, dossier: Dossier, findings: Sequence[Finding], faults: Mapping[str, Sequence[Change]] | None = None
    ) -> "Report":
        uids = {uid for each in findings for uid in each.entities}
        dossier.entities(uids)
        names = {uid: dossier.name(uid) for uid in uids}
        return cls(findings, names, dossier.reckoning, set(dossier.draft.written), faults or {})


def check(dossier: Dossier, rules: Collection[ContradictionRule] | None = None) -> list[Finding]:
    """All that the dossier's focus leads to, which may be more than the focus takes part in. Newest first."""
    if dossier.focus is not None and not (dossier.focus or dossier.altered):
        return []
    return unsettled(
        dossier, (each for rule, run in _RULES.items() if rules is None or rule in rules for each in run(dossier))
    )


def unsettled(dossier: Dossier, findings: Iterable[Finding]) -> list[Finding]:
    distinct: dict[str, Finding] = {}
    for each in findings:
        distinct.setdefault(each.uid, each)
    settled = dossier.settled({each.other.uid for each in distinct.values()})
    standing = (
        each
        for each in distinct.values()
        if not any(frozenset((uid, each.other.uid)) in settled for uid in (each.one.uid, *each.echoes))
    )
    return sorted(standing, key=lambda each: each.place)
