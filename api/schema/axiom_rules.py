"""The part of an axiom that a rule can check."""

import strawberry
from strawberry import UNSET

from graph.contradictions import axioms as declared


@strawberry.type(description="The part of an axiom that a rule can check.")
class AxiomRule:
    most: int | None

    @classmethod
    def of(cls, stored: str) -> "AxiomRule":
        return cls(**vars(declared.AxiomRule.from_stored(stored)))


@strawberry.input(description="As `AxiomRule` describes it.")
class AxiomRuleInput:
    most: int | None = UNSET
