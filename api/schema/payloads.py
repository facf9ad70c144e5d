"""Inputs on their way to the graph, and refusals on their way back."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from typing import Any, TypeVar

import strawberry
from strawberry.types.maybe import Some
from strawberry.utils.str_converters import to_camel_case

from graph.errors import ErrorCode, Problem, RefusedError

T = TypeVar("T")
P = TypeVar("P", bound="Payload")

_camel = cache(to_camel_case)


@strawberry.type(description="A refusal that the user can mend. Nothing was written.")
class UserError:
    code: ErrorCode
    message: str
    field: list[str] | None = strawberry.field(description="The path of the input at fault.")

    @classmethod
    def of(cls, problem: Problem) -> "UserError":
        return cls(code=problem.code, message=problem.message, field=list(problem.field) or None)


@strawberry.type
class Payload:
    user_errors: list[UserError] = strawberry.field(default_factory=list)


async def answer(payload: type[P], work: Awaitable[T], show: Callable[[T], P]) -> P:
    try:
        return show(await work)
    except RefusedError as error:
        return payload(user_errors=[UserError.of(problem) for problem in error.problems])


def as_sent(value: Any) -> Any:
    """An input as plain values in the API's own spelling, without the fields that were left out."""
    if value is strawberry.UNSET:
        return None
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)  # A review keeps its input as JSON, which has no such number.
    if isinstance(value, list):
        return [as_sent(each) for each in value]
    if isinstance(value, Some):
        return as_sent(value.value)
    if isinstance(value, dict):
        return {name: as_sent(each) for name, each in value.items()}
    if not is_dataclass(value):
        return value
    # A one-of input marks what was left out with None; the others with UNSET, since null clears a field.
    absent = None if value.__strawberry_definition__.is_one_of else strawberry.UNSET  # type: ignore[union-attr]
    return {_camel(name): as_sent(each) for name, each in vars(value).items() if each is not absent}
