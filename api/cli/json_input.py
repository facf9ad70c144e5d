"""JSON and other text that a user gives as an argument, or as `-` on standard input."""

import sys
from typing import Any

from api.cli.client import Json
from api.cli.failures import CommandError
from nlp.errors import cause


def text_or_stdin(argument: str) -> str:
    return sys.stdin.read().removeprefix("\ufeff") if argument == "-" else argument


def _parsed(argument: str, what: str) -> object:
    # The parser that the web server uses, so that both refuse the same texts.
    from pydantic_core import from_json

    try:
        return from_json(text_or_stdin(argument).encode(errors="surrogateescape"), allow_inf_nan=False)
    except ValueError as error:
        raise CommandError(f"{what} is not JSON: {cause(error)}.") from None


def json_object(argument: str, what: str) -> Json:
    value = _parsed(argument, what)
    if not isinstance(value, dict):
        raise CommandError(f"{what} must be a JSON object, in braces.")
    return value


def json_objects(argument: str, what: str) -> list[Json]:
    value = _parsed(argument, what)
    values: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(each, dict) for each in values):
        raise CommandError(f"{what} must be a JSON object, in braces, or a list of them.")
    return values
