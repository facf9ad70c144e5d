"""Keeps tokens, keys and users' text out of the log."""

import re
import traceback
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from graph.errors import SettingError, UnavailableError
from graph.server.errors import ServerError
from nlp.errors import ModelUnavailableError

if TYPE_CHECKING:
    from graph.settings import Settings

_SHAPES = (r"cnr_[\w-]{16,}", r"(?<=Bearer )\S+", r"(?<=://)[^/\s@]+(?=@)")
# Masking a password such as "a" would garble every line, and spell the password out by doing so.
_SHORTEST = 6
# These speak of the code or of the installation. Any other may quote a claim, a prompt or a file's name.
_IMPERSONAL = (
    AttributeError,
    ImportError,
    NameError,
    ModelUnavailableError,
    ServerError,
    SettingError,
    UnavailableError,
)
_LONGEST_CHAIN = 20


class Masker:
    def __init__(self, settings: "Settings") -> None:
        secrets = (value.get_secret_value() for _, value in settings if hasattr(value, "get_secret_value"))
        known = sorted((each for each in secrets if len(each) >= _SHORTEST), key=len, reverse=True)
        self._secret = re.compile("|".join([*map(re.escape, known), *_SHAPES]))

    def __call__(self, text: str) -> str:
        return self._secret.sub("[hidden]", text)


def described(error: BaseException) -> str:
    """An error's class, and as much of its message as cannot hold a user's text."""
    kind = type(error)
    name = f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")
    if isinstance(error, _IMPERSONAL):
        return f"{name}: {error}"
    detail = error.strerror if isinstance(error, OSError) else getattr(error, "code", None)
    return f"{name}: {detail}" if isinstance(detail, str) else name


def traceback_of(error: BaseException, with_text: bool) -> str:
    if with_text:
        return "".join(traceback.format_exception(error)).rstrip()
    parts = (
        f"Traceback (most recent call last):\n{''.join(traceback.format_tb(each.__traceback__))}{described(each)}"
        for each in reversed(list(islice(_chain(error), _LONGEST_CHAIN)))
    )
    return "\nwhich led to:\n".join(parts)


def _chain(error: BaseException) -> Iterator[BaseException]:
    yield error
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for each in error.exceptions if isinstance(error, BaseExceptionGroup) else [cause] if cause else []:
        yield from _chain(each)
