"""The typed parts of a sentence: a goal, an axiom's rule, and the settling of a contradiction."""

from typing import Any

from graph.canon.claims import STRUCTURES, Claim, Fact, Worded
from graph.errors import ErrorCode, refusal
from graph.gate.changes import AddClaim, Structures
from graph.library.traits import a_kind


def structures(given: Structures, claim: Claim) -> dict[str, Any]:
    """The properties to give a claim. A null that was sent takes one away."""
    values = {}
    for name in given.model_fields_set & Structures.model_fields.keys():
        structure, declared = getattr(given, name), STRUCTURES[name]
        if isinstance(claim, declared):
            if structure:
                structure.check(claim)
            values[name] = structure and structure.stored()
        elif structure:
            raise refusal(ErrorCode.INVALID, f"Only {a_kind(declared.KIND)} has a {name}.", name)
    return values


def settlement(change: AddClaim, claim: Worded) -> dict[str, Any]:
    if not change.settles:
        return {}
    between = list(dict.fromkeys((change.details and change.details.depends_on) or ()))
    if not isinstance(claim, Fact) or len(between) != 2:
        raise refusal(ErrorCode.INVALID, "Only a fact that depends on two claims settles anything.", "settles")
    return {"settles": change.settles, "depends_on": between}
