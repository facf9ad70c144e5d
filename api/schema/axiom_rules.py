"""The part of an axiom that a rule can check."""

import strawberry
from strawberry import UNSET

from graph.canon.claim_reads import Direction
from graph.contradictions import axioms as declared
from graph.contradictions.axioms import Bound, Forbidden
from graph.library.traits import EntityKind

strawberry.enum(
    Forbidden,
    name="AxiomForbids",
    description="RELATIONSHIP: more than `most` of a `type` at once; if the axiom involves entities, only with those. "
    "VALUE: any of `values` under a state's `key`. OTHER_VALUE: anything under `key` but `values`, or a number from "
    "`minimum` to `maximum`. CHANGE: another value under `key` once it has one of `values`, or with none, any. "
    "PRESENCE: being placed within what the axiom involves. EVENT: an event that has one of `phrases`.",
)
strawberry.enum(
    Bound,
    name="AxiomBinds",
    description="Every entity; the axiom's subject; the members and leaders of its subject; or whatever is within it.",
)


@strawberry.type(description="The part of an axiom that a rule can check. `forbids` says which other fields it uses.")
class AxiomRule:
    text: str = strawberry.field(description="The rule in English.")
    forbids: Forbidden
    binds: Bound | None = strawberry.field(description="Null is ALL.")
    kind: EntityKind | None = strawberry.field(description="It binds only entities of this kind.")
    type: str | None
    direction: Direction | None = strawberry.field(description="The end at which it is counted. Null is OUT.")
    most: int | None = strawberry.field(description="Null is 0.")
    key: str | None
    values: list[str] | None
    minimum: float | None
    maximum: float | None
    phrases: list[str] | None

    @classmethod
    def of(cls, stored: str, subject: str | None = None, involved: str | None = None) -> "AxiomRule":
        rule = declared.AxiomRule.from_stored(stored)
        return cls(text=rule.words(subject or "the axiom's subject", involved), **vars(rule))


@strawberry.input(description="As `AxiomRule` describes it.")
class AxiomRuleInput:
    forbids: Forbidden
    binds: Bound | None = UNSET
    kind: EntityKind | None = UNSET
    type: str | None = UNSET
    direction: Direction | None = UNSET
    most: int | None = UNSET
    key: str | None = UNSET
    values: list[str] | None = UNSET
    minimum: float | None = UNSET
    maximum: float | None = UNSET
    phrases: list[str] | None = UNSET
