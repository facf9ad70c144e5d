"""What a game system says of how characters are made, laid out and improved."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from graph.inputs import Description
from play.rules.parts import Count, Formula, Name, Named, Names, Part, Throw, Whole

Method = Literal["point_buy", "rolled", "array"]
HIGHEST_LEVEL = 1_000

_METHODS = {"standard_array": "array", "roll_4d6_drop_lowest": "rolled"}


def _method(value: object) -> object:
    return _METHODS.get(value, value) if isinstance(value, str) else value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


class Section(Named):
    type: Literal["attributes", "skills", "resources", "derived", "inventory", "custom"] = "custom"
    # With none, all of its type. Those of a custom section are states that hold text.
    fields: Names = ()
    display_order: Whole = 0


class Creation(Part):
    attribute_method: Annotated[Method, BeforeValidator(_method)] = "rolled"
    starting_attribute_points: Count | None = None
    # What each value costs. With none, a point buys one above the attribute's least.
    point_costs: Annotated[dict[Whole, Count], Field(max_length=100)] = Field(default_factory=dict)
    array: Annotated[tuple[Whole, ...], Field(max_length=100)] = ()
    attribute_dice: Throw | None = None
    # How many skills start at rank 1, or the ranks to give out.
    starting_skills: Annotated[int, Field(ge=0, le=100)] = 0
    skill_ranks: Annotated[tuple[Count, ...], Field(max_length=100)] = ()
    starting_resources: Annotated[dict[Name, Throw], Field(max_length=100)] = Field(default_factory=dict)
    starting_equipment: Annotated[Names, BeforeValidator(_as_list)] = ()
    starting_level: Annotated[int, Field(ge=0, le=HIGHEST_LEVEL)] = 1

    @property
    def ranks(self) -> tuple[int, ...]:
        return self.skill_ranks or (1,) * self.starting_skills

    @property
    def methods(self) -> list[Method]:
        offered: dict[Method, bool] = {
            "point_buy": self.starting_attribute_points is not None,
            "rolled": self.attribute_dice is not None or self.attribute_method == "rolled",
            "array": bool(self.array),
        }
        return [method for method, is_offered in offered.items() if is_offered]

    @model_validator(mode="after")
    def _has_its_method(self) -> Self:
        if self.attribute_method not in self.methods:
            raise ValueError(f"needs {'an array' if self.attribute_method == 'array' else 'starting_attribute_points'}")
        return self


class Gains(Part):
    """The formulas read the sheet at its new level."""

    hp_formula: Throw | None = None
    skill_points: Formula = "0"
    attribute_points: Formula = "0"
    # How far one point raises a value: 2 where values are the sides of dice.
    step: Annotated[int, Field(ge=1, le=100)] = 1
    features: Description = ""


class Advancement(Part):
    method: Literal["xp", "milestone", "session"] = "milestone"
    # The experience at which each level begins, from the first.
    xp_thresholds: Annotated[tuple[Count, ...], Field(max_length=HIGHEST_LEVEL)] = ()
    max_level: Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)] = 20
    per_level: Gains = Gains()

    @property
    def last_level(self) -> int:
        return len(self.xp_thresholds) if self.method == "xp" else self.max_level

    @model_validator(mode="after")
    def _rises(self) -> Self:
        steps = self.xp_thresholds
        if self.method == "xp" and not (steps and all(low < high for low, high in pairwise(steps))):
            raise ValueError("by xp needs xp_thresholds that rise")
        return self


class CharacterTemplate(Named):
    sections: Annotated[tuple[Section, ...], Field(max_length=20)] = ()
    creation: Creation = Creation()
    # In the place of the system's.
    advancement: Advancement | None = None
