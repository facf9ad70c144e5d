"""What a sentence carries beside its text, in words, so that a reader sees it and a diff shows it change."""

from collections.abc import Callable

from graph.canon.claims import Axiom, Claim, Context, Fact, Settlement
from graph.contradictions.axioms import AxiomRule
from graph.errors import listed, quoted
from graph.goals.goal import Goal
from nlp.activation import Activation

_SETTLED = {
    Settlement.MYSTERY: "keeps a contradiction as a mystery",
    Settlement.EXPLANATION: "explains a contradiction",
}
_MOST_NAMED = 8


def has_terms(claim: Claim) -> bool:
    return any(getattr(claim, name, None) for name in ("goal", "settles", "rule", "activation"))


def terms(claim: Claim, name_of: Callable[[str], str]) -> str | None:
    match claim:
        case Fact(goal=str(goal)):
            return f"goal: {Goal.from_stored(goal).words()}"
        case Fact(settles=str(settles)):
            return _SETTLED[Settlement(settles)]
        case Axiom(rule=str(rule)):
            involved = " or ".join(map(name_of, claim.involves)) or None
            said = AxiomRule.from_stored(rule).words(name_of(claim.subject) if claim.subject else "", involved)
            return f"rule: {said.removesuffix('.')}"
        case Context(activation=str(stored)):
            return _firing(Activation.from_stored(stored))
    return None


def _firing(activation: Activation) -> str:
    if not activation.enabled:
        return "kept out of prompts"
    if activation.constant:
        return "always in prompts"
    keys = [quoted(each) for each in activation.keys]
    return f"in prompts after {listed(keys, _MOST_NAMED)}" if keys else "no words bring it into prompts"
