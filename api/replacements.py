"""The change that makes the same claim but for one part, as a retcon's replacement."""

from typing import Any

from graph.contradictions.axioms import AxiomRule
from graph.goals.goal import Goal
from nlp.activation import Activation

Json = dict[str, Any]

_GOAL, _RULE, _ACTIVATION = (
    " ".join(field.alias or name for name, field in each.model_fields.items()) for each in (Goal, AxiomRule, Activation)
)
REPLACEABLE = f"""id kind text subject {{ id }} involves {{ id }}
    ... on State {{ key }} ... on Relationship {{ type weight }} ... on Memory {{ importance valence certainty }}
    ... on Fact {{ goal {{ {_GOAL} }} }} ... on Axiom {{ domain rule {{ {_RULE} }} }}
    ... on Context {{ activation {{ {_ACTIVATION} }} }}"""
_KEPT = ("kind", "importance", "valence", "certainty", "domain", "goal", "rule", "activation")


def replacement(claim: Json, text: str) -> Json:
    """`text` is a new sentence or name, a state's value, a placement's parent or a relationship's object."""
    subject = claim["subject"] and claim["subject"]["id"]
    match claim["kind"]:
        case "NAME":
            return {"renameEntity": {"entity": subject, "name": text}}
        case "PLACEMENT":
            return {"moveEntity": {"entity": subject, "parent": text}}
        case "STATE":
            return {"setState": {"entity": subject, "key": claim["key"], "value": text}}
        case "RELATIONSHIP":
            return {"relate": {"subject": subject, "type": claim["type"], "object": text, "weight": claim["weight"]}}
    kept = {name: claim[name] for name in _KEPT if claim.get(name) is not None}
    involves = [each["id"] for each in claim["involves"]]
    return {"addClaim": kept | {"subject": subject, "involves": involves, "text": text}}
