"""The part of an axiom that a rule can check."""

from enum import StrEnum
from typing import Annotated

import regex
from pydantic import AfterValidator, Field

from graph.canon.claim_reads import Direction
from graph.canon.claims import Worded
from graph.canon.structures import Structure
from graph.canon.vocabulary import MOVE, SYMMETRIC, relationship_type, state_key
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from graph.inputs import Label
from graph.library.traits import EntityKind


class Forbidden(StrEnum):
    RELATIONSHIP = "RELATIONSHIP"
    VALUE = "VALUE"
    OTHER_VALUE = "OTHER_VALUE"
    CHANGE = "CHANGE"
    PRESENCE = "PRESENCE"
    EVENT = "EVENT"


class Bound(StrEnum):
    ALL = "ALL"
    SUBJECT = "SUBJECT"
    MEMBERS = "MEMBERS"
    INHABITANTS = "INHABITANTS"


def _lettered(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError("has no letter or digit")
    return text


_Word = Annotated[Label, AfterValidator(_lettered)]
_Words = Annotated[list[_Word], Field(max_length=50)]

# The fields that each form must have, and those that it may have besides.
_FIELDS = {
    Forbidden.RELATIONSHIP: (("type",), ("most", "direction")),
    Forbidden.VALUE: (("key", "values"), ()),
    Forbidden.OTHER_VALUE: (("key",), ("values", "minimum", "maximum")),
    Forbidden.CHANGE: (("key",), ("values",)),
    Forbidden.PRESENCE: ((), ()),
    Forbidden.EVENT: (("phrases",), ()),
}
_WHO = {Bound.ALL: "", Bound.MEMBERS: " that is a member of {}", Bound.INHABITANTS: " within {}"}
_ENDS = {Direction.OUT: "be the subject of", Direction.IN: "be the object of", Direction.BOTH: "have"}
_MUTUAL = regex.compile(
    r"(?:IS_)?(?:MARRIED|WED|WEDDED|SPOUSE|BETROTHED|ENGAGED|SIBLING|TWIN|ALLIED|AT_WAR)(?:_TO|_OF|_WITH)?"
)


class AxiomRule(Structure):
    forbids: Forbidden
    binds: Bound | None = None
    kind: EntityKind | None = None
    type: Annotated[_Word, AfterValidator(relationship_type)] | None = None
    direction: Direction | None = None
    most: Annotated[int, Field(ge=0, le=1_000)] | None = None
    key: Annotated[_Word, AfterValidator(state_key)] | None = None
    values: _Words | None = None
    minimum: float | None = None
    maximum: float | None = None
    phrases: _Words | None = None

    @property
    def counted_at(self) -> Direction:
        """A marriage is the same from either end, so it counts at both unless the rule names one."""
        if self.type in SYMMETRIC or (self.direction is None and _MUTUAL.fullmatch(self.type or "")):
            return Direction.BOTH
        return self.direction or Direction.OUT

    def check(self, claim: Worded) -> None:
        needed, optional = _FIELDS[self.forbids]
        given = {name for name, value in vars(self).items() if value not in (None, [])} - {"forbids", "binds", "kind"}
        for name in sorted(given - {*needed, *optional}):
            raise _invalid(f"A rule that forbids {self.forbids} takes no {name}.", name)
        for name in sorted(set(needed) - given):
            raise _invalid(f"A rule that forbids {self.forbids} needs {name}.", name)
        if self.forbids is Forbidden.OTHER_VALUE and given == {"key"}:
            raise _invalid("Say what is allowed, with values, minimum or maximum.", "values")
        if self.minimum is not None and self.maximum is not None and self.minimum > self.maximum:
            raise _invalid("The minimum is above the maximum.", "minimum")
        if self.type == MOVE:
            raise _invalid(f"{MOVE} is a move. Forbid PRESENCE instead.", "type")
        if self.forbids is Forbidden.PRESENCE and not claim.involves:
            raise _invalid("The axiom must involve the places that it bars.", "forbids")
        if self.binds not in (None, Bound.ALL) and not claim.subject:
            raise _invalid(f"An axiom that binds {self.binds} needs a subject.", "binds")

    def words(self, subject: str = "the axiom's subject", involved: str | None = None) -> str:
        """The rule in English. `involved` names what the axiom involves, if it involves anything."""
        binds = self.binds or Bound.ALL
        if binds is Bound.SUBJECT:
            return f"{subject[:1].upper()}{subject[1:]} may not {self._deed(involved)}."
        return f"No {(self.kind or 'entity').lower()}{_WHO[binds].format(subject)} may {self._deed(involved)}."

    def _deed(self, involved: str | None) -> str:
        key, values = (self.key or "").replace("_", " "), " or ".join(map(quoted, self.values or self.phrases or ()))
        match self.forbids:
            case Forbidden.RELATIONSHIP:
                count = f"more than {self.most}" if self.most else "any"
                ties = f"{count} {self.type} relationship{'s' * ((self.most or 0) > 1)}"
                whom = f" with {involved}" if involved else ""
                return f"{_ENDS[self.counted_at]} {ties}{whom}{' at once' * bool(self.most)}"
            case Forbidden.VALUE:
                return f"have {values} as its {key}"
            case Forbidden.OTHER_VALUE:
                bounds = (("at least", self.minimum), ("at most", self.maximum))
                number = " and ".join(f"{word} {each:.15g}" for word, each in bounds if each is not None)
                return f"have any {key} but {' or '.join(filter(None, [values, number]))}"
            case Forbidden.CHANGE:
                return f"change its {key} once that is {values or 'set'}"
            case Forbidden.PRESENCE:
                return f"be within {involved or 'what the axiom involves'}"
            case Forbidden.EVENT:
                return f"have an event that tells of {values}"


def _invalid(message: str, field: str) -> RefusedError:
    return refusal(ErrorCode.INVALID, message, "rule", field)
