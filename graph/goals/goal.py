"""What the subject of a fact wants of the entities that the fact involves."""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator, model_validator

from graph.canon.claims import Worded
from graph.canon.structures import Structure
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.inputs import Label
from nlp.names import fold

PRIMARY, USUAL, LEAST = 1, 3, 5
MOST_TARGETS = 20
# A whole goal is the key of an index, which holds 8 KB.
MOST_METHODS = 8

# Lower case can be longer, so it comes before the length is checked.
Method = Annotated[Label, BeforeValidator(lambda given: given.lower() if isinstance(given, str) else given)]
Methods = Annotated[tuple[Method, ...], Field(max_length=MOST_METHODS)]


class GoalAim(StrEnum):
    GAIN = "GAIN"
    PROTECT = "PROTECT"
    DESTROY = "DESTROY"
    SUPPORT = "SUPPORT"
    OPPOSE = "OPPOSE"


class GoalMotive(StrEnum):
    SURVIVAL = "SURVIVAL"
    POWER = "POWER"
    WEALTH = "WEALTH"
    IDEOLOGY = "IDEOLOGY"
    REVENGE = "REVENGE"
    PROTECTION = "PROTECTION"


class Goal(Structure):
    """Its deadline is the claim's own end, so that it is a story time like any other."""

    aim: GoalAim | None = None
    motive: GoalMotive | None = None
    priority: Annotated[int, Field(ge=PRIMARY, le=LEAST)] = USUAL
    methods: Methods = ()
    refuses: Methods = ()

    @model_validator(mode="before")
    @classmethod
    def _null_is_the_default(cls, given: Any) -> Any:
        return {name: each for name, each in given.items() if each is not None} if isinstance(given, dict) else given

    @field_validator("methods", "refuses")
    @classmethod
    def _as_a_set(cls, methods: tuple[str, ...]) -> tuple[str, ...]:
        spelt = {fold(each): each for each in methods}
        return tuple(spelt[key] for key in sorted(spelt))

    def check(self, claim: Worded) -> None:
        if not claim.subject:
            raise refusal(ErrorCode.INVALID, "A goal needs a subject: whoever wants it.", "goal")
        if self.aim not in (None, GoalAim.PROTECT) and not claim.involves:
            message = f"A goal to {str(self.aim).lower()} needs a target: another entity that the fact involves."
            raise refusal(ErrorCode.INVALID, message, "goal", "aim")
        if len(claim.involves) > MOST_TARGETS:
            message = f"A goal has {len(claim.involves):,} targets; the limit is {MOST_TARGETS}."
            raise refusal(ErrorCode.TOO_LARGE, message, "goal")
        if both := [each for each in self.methods if fold(each) in map(fold, self.refuses)]:
            raise refusal(ErrorCode.INVALID, f"A goal cannot both use and refuse {quoted(both[0])}.", "goal", "refuses")

    def words(self) -> str:
        """Such as "to gain, for power, priority 1, by diplomacy, never by violence"."""
        parts = (
            self.aim and f"to {self.aim.lower()}",
            self.motive and f"for {self.motive.lower()}",
            f"priority {self.priority}",
            self.methods and f"by {listed(self.methods, MOST_METHODS)}",
            self.refuses and f"never by {' or '.join(self.refuses)}",
        )
        return ", ".join(part for part in parts if part)
