"""What a `state.yaml` may declare, and the values that each declaration allows."""

from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import AliasChoices, BeforeValidator, ConfigDict, Field, model_validator

from graph.errors import ErrorCode, listed, quoted, refusal
from graph.inputs import Description, Input, Label, Note, Title
from graph.library.traits import EntityKind
from nlp.names import fold

LONGEST_FILE = 200_000
# What a list with no items is written as, since a state always has a value.
NOTHING = "nothing"

Number = Annotated[float, Field(ge=-1e12, le=1e12)]
Held = float | str | tuple[str, ...] | None


def _upper(value: object) -> object:
    return value.strip().upper() if isinstance(value, str) else value


def _scope(value: object) -> object:
    scopes = ("WORLD", "ENTITY", *EntityKind)
    if _upper(value) not in scopes:
        raise ValueError(f"must be one of {listed((each.lower() for each in scopes), len(scopes))}")
    return _upper(value)


def _as_list(value: object) -> object:
    return [] if value is None else [value] if isinstance(value, str | dict) else value


Labels = Annotated[tuple[Label, ...], BeforeValidator(_as_list), Field(max_length=200)]


class ValueKind(StrEnum):
    METER = "METER"
    CLOCK = "CLOCK"
    TRACK = "TRACK"


class ValueVisibility(StrEnum):
    PUBLIC = "PUBLIC"
    VEILED = "VEILED"
    HIDDEN = "HIDDEN"


def figure(number: float) -> str:
    return f"{round(number, 6) + 0.0:.6f}".rstrip("0").rstrip(".")


class _Declaration(Input):
    # The file is written by hand, in snake case.
    model_config = ConfigDict(alias_generator=lambda name: name, populate_by_name=True)

    visibility: Annotated[ValueVisibility, BeforeValidator(_upper)] = ValueVisibility.HIDDEN


class Declared(_Declaration):
    label: Title | None = None
    description: Description | None = None
    per: Annotated[str, BeforeValidator(_scope)] = "WORLD"
    owners: Labels = ()
    # Where other engines keep the value. Here all values are claims.
    backing: Title | None = Field(default=None, exclude=True)
    path: Title | None = Field(default=None, exclude=True)

    def is_for(self, kind: str | None) -> bool:
        """Whether an entity of a kind has this value, or with none, the world."""
        return self.per == "WORLD" if kind is None else self.per in ("ENTITY", kind)

    @property
    def initial(self) -> Held:
        raise NotImplementedError

    def parse(self, text: str, *path: str | int) -> Held:
        raise NotImplementedError

    def write(self, value: Held) -> str:
        if isinstance(value, tuple):
            return ", ".join(value) or NOTHING
        return value if isinstance(value, str) else figure(value or 0)


class Meter(Declared):
    min: Number = 0
    max: Number = 100
    default: Number | None = None
    bands: Labels = ("very low", "low", "middling", "high", "very high")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min >= self.max:
            raise ValueError(f"has min {figure(self.min)}, which is not below its max {figure(self.max)}")
        if not 2 <= len(self.bands) <= 10:
            raise ValueError("needs from 2 to 10 bands")
        if self.default is not None and not self.min <= self.default <= self.max:
            raise ValueError(f"has the default {figure(self.default)}, outside its min and max")
        return self

    @property
    def initial(self) -> float:
        return self.clamp(0) if self.default is None else self.default

    def clamp(self, number: float) -> float:
        return round(max(self.min, min(number, self.max)), 6)

    def parse(self, text: str, *path: str | int) -> float:
        try:
            number = float(text.replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            number = float("nan")
        if not abs(number) <= 1e15:
            raise refusal(ErrorCode.INVALID, f"{quoted(text)} is not a number that a meter or clock can hold.", *path)
        return number

    def band(self, number: float) -> str:
        share = (self.clamp(number) - self.min) / (self.max - self.min)
        return self.bands[min(int(share * len(self.bands)), len(self.bands) - 1)]


class Advance(Input):
    """A clock moves `every` so often while `when` holds, or with no `every`, each time that `when` comes true."""

    every: Title | None = None
    when: Note | None = None
    by: Number = 1

    @model_validator(mode="after")
    def _has_a_cause(self) -> Self:
        if not (self.every or self.when):
            raise ValueError("needs `every`, `when` or both")
        if not round(self.by, 6):
            raise ValueError("moves `by` nothing")
        return self


class SetPiece(Input):
    text: Note
    secret: bool = False
    changes: Annotated[tuple[dict[str, Any], ...], Field(max_length=100)] = ()


def _as_set_piece(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


class ProgressClock(Meter):
    max: Number = 4
    advance: Annotated[tuple[Advance, ...], BeforeValidator(_as_list), Field(max_length=20)] = ()
    set_piece: Annotated[SetPiece | None, BeforeValidator(_as_set_piece)] = Field(
        default=None, validation_alias=AliasChoices("set_piece", "setpiece", "setPiece")
    )


class Track(Declared):
    """One of some `values`, or any text if there are none. With `list`, any number of them."""

    values: Labels = ()
    list: bool = False
    default: Labels = ()

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.visibility is ValueVisibility.VEILED:
            raise ValueError("is a track, which has no number to veil: make it public or hidden")
        if self.list and any("," in each for each in (*self.values, *self.default)):
            raise ValueError("is a list, whose items cannot hold a comma")
        if len(self.default) > 1 and not self.list:
            raise ValueError("has several defaults, but is not a list")
        if self.values and (odd := [each for each in self.default if each not in self.values]):
            raise ValueError(f"has the default {quoted(odd[0])}, which is not among its values")
        return self

    @property
    def initial(self) -> Held:
        return self.default if self.list else next(iter(self.default or self.values), None)

    def parse(self, text: str, *path: str | int) -> Held:
        if not self.list:
            return self.item(text, *path)
        parts = [] if fold(text) == NOTHING else [part for part in text.split(",") if part.strip()]
        return tuple({fold(item): item for item in (self.item(part, *path) for part in parts)}.values())

    def item(self, text: str, *path: str | int) -> str:
        spelt = " ".join(text.split())
        found = next((each for each in self.values if fold(each) == fold(spelt)), None) if self.values else spelt
        if found is None:
            raise refusal(ErrorCode.INVALID, f"{quoted(spelt)} is not one of {listed(self.values, 12)}.", *path)
        return found


class DeclaredEnding(_Declaration):
    title: Title | None = None
    tease: Note | None = None
    when: Note | None = None
    score: Note | None = None

    @model_validator(mode="after")
    def _is_not_veiled(self) -> Self:
        if self.visibility is ValueVisibility.VEILED:
            raise ValueError("is an ending, which is public or hidden")
        return self


SHAPES: dict[str, type[Declared]] = {ValueKind.METER: Meter, ValueKind.CLOCK: ProgressClock, ValueKind.TRACK: Track}
