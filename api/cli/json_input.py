"""JSON and other text that a user gives as an argument, or as `-` on standard input."""

import sys

from api.cli.client import Json
from api.cli.failures import CommandError
from nlp.errors import cause


def text_or_stdin(argument: str) -> str:
    return sys.stdin.read().removeprefix("\ufeff") if argument == "-" else argument


def json_object(argument: str, what: str) -> Json:
    # The parser that the web server uses, so that both refuse the same texts.
    from pydantic_core import from_json

    try:
        value = from_json(text_or_stdin(argument).encode(errors="surrogateescape"), allow_inf_nan=False)
    except ValueError as error:
        raise CommandError(f"{what} is not JSON: {cause(error)}.") from None
    if not isinstance(value, dict):
        raise CommandError(f"{what} must be a JSON object, in braces.")
    return value
