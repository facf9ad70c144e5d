"""The shape and limits of what users type, and how a breach is worded."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

import regex
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError
from pydantic.alias_generators import to_camel
from pydantic_core import ErrorDetails

from graph.errors import ErrorCode, Problem, RefusedError
from graph.right_of_way import give_way

MOST_CHANGES = 20_000
LONGEST_NAME = 200
LONGEST_PROSE = 20_000

_CONTROL = regex.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


def _printable(text: str) -> str:
    if found := _CONTROL.search(text):
        raise ValueError(f"contains the control character U+{ord(found[0]):04X}")
    return text


def _one_line(text: str) -> str:
    return " ".join(_printable(text).split())


def _sized(most: int, least: int = 1) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=least, max_length=most)


Id = Annotated[str, _sized(LONGEST_NAME)]
Label = Annotated[str, _sized(100), AfterValidator(_one_line)]
Title = Annotated[str, _sized(LONGEST_NAME), AfterValidator(_one_line)]
Note = Annotated[str, _sized(2_000), AfterValidator(_printable)]
Prose = Annotated[str, _sized(LONGEST_PROSE), AfterValidator(_printable)]
# A form sends an untouched text box as the empty string, which means no description.
Description = Annotated[str, _sized(LONGEST_PROSE, 0), AfterValidator(_printable)]
Share = Annotated[float, Field(ge=0, le=1)]


class Input(BaseModel):
    """Read from the API's own spelling, so that a problem's path is the one the user wrote."""

    model_config = ConfigDict(
        alias_generator=to_camel, extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True
    )

    @classmethod
    def read(cls, raw: Mapping[str, Any], *path: str) -> Self:
        give_way()
        try:
            return cls.model_validate(raw)
        except ValidationError as error:
            raise RefusedError(_problem(each).under(*path) for each in error.errors()[:20]) from None

    def given(self) -> dict[str, Any]:
        """The fields that were sent, nulls included: an edit clears with null and keeps by omission."""
        return {name: getattr(self, name) for name in self.model_fields_set}


def _problem(error: ErrorDetails) -> Problem:
    path = tuple(map(str, error["loc"]))
    name = next((part for part in reversed(path) if not part.isdigit()), "The input")
    limits, value = error.get("ctx", {}), error["input"]
    match error["type"]:
        case "string_too_long" | "too_long":
            unit = "characters" if isinstance(value, str) else "items"
            message = f"{name} has {len(value):,} {unit}; the limit is {limits['max_length']:,}."
            return Problem(ErrorCode.TOO_LARGE, message, path)
        case "string_too_short" | "too_short":
            message = f"{name} is empty."
        case "value_error":
            message = f"{name} {limits['error']}."
        case _:
            message = f"{name}: {error['msg']}."
    return Problem(ErrorCode.INVALID, message, path)
