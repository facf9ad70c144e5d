"""What a game system says that a character has."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints, model_validator

from graph.inputs import Description, Input, Label
from play.dice.scanning import LARGEST_NUMBER, LONGEST
from play.rules.formulas import key_of


def _has_a_key(name: str) -> str:
    if not key_of(name):
        raise ValueError("needs a letter or a digit")
    if "," in name:
        raise ValueError("cannot hold a comma")
    return name


Name = Annotated[Label, AfterValidator(_has_a_key)]
Names = Annotated[tuple[Name, ...], Field(max_length=100)]
Whole = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Count = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Formula = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST)]
# Dice, which may have formulas in braces.
Throw = Formula
Edge = Literal["advantage", "disadvantage"]
EDGES: dict[str | None, int] = {"advantage": 1, "disadvantage": -1, None: 0}


class Part(Input):
    # The file is written by hand, in snake case.
    model_config = ConfigDict(alias_generator=lambda name: name, coerce_numbers_to_str=True)


class Named(Part):
    name: Name
    description: Description = ""

    @property
    def key(self) -> str:
        return key_of(self.name)


class Abbreviated(Named):
    abbreviation: Name | None = None

    @property
    def short(self) -> str:
        return self.abbreviation or self.name

    @property
    def spellings(self) -> set[str]:
        return {key_of(self.name), key_of(self.short)}


class Attribute(Abbreviated):
    min_value: Whole = 1
    max_value: Whole = 20
    default_value: Whole = 10
    modifier_formula: Formula | None = "(value - 10) // 2"
    # For one that follows from skills, and is not chosen.
    formula: Formula | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min_value > self.max_value:
            raise ValueError(f"has {self.name}, whose min_value is above its max_value")
        return self

    def clamp(self, value: int) -> int:
        return max(self.min_value, min(value, self.max_value))


class Skill(Named):
    attribute: Name | None = None
    category: Name | None = None
    trained_bonus: Whole = 0
    max_rank: Count = 20
    verbs: Names = ()


class Derived(Abbreviated):
    """A number such as armour class, which follows from the rest unless a sheet gives it."""

    formula: Formula


class Resource(Abbreviated):
    max_formula: Formula
    # It starts at 0 and fills, as stress does.
    rises: bool = False
    # How much a rest gives back.
    recovery: Throw = "{maximum}"
    recovery_rules: Description = ""
    depleted_effect: Description = ""

    @property
    def key(self) -> str:
        return key_of(self.short)

    @property
    def max_key(self) -> str:
        return f"max_{self.key}"


class Condition(Named):
    # On the bearer's rolls: all of them, or those that it applies to.
    bonus: Whole = 0
    edge: Edge | None = None
    applies_to: Names = ()
    # On attacks against the bearer.
    defence: Whole = 0
    attackers: Edge | None = None
    skips_turn: bool = False
    # Taken as each of the bearer's turns ends.
    damage: Throw | None = None
    rounds: Annotated[int, Field(ge=1, le=1_000)] | None = None
