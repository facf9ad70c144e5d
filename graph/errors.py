"""The ways in which a request fails on purpose."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum


class ErrorCode(StrEnum):
    INVALID = "INVALID"
    NOT_FOUND = "NOT_FOUND"
    NAME_TAKEN = "NAME_TAKEN"
    UNKNOWN_ENTITY = "UNKNOWN_ENTITY"
    AMBIGUOUS_ENTITY = "AMBIGUOUS_ENTITY"
    KIND_MISMATCH = "KIND_MISMATCH"
    CONTAINMENT_CYCLE = "CONTAINMENT_CYCLE"
    EVIDENCE_REQUIRED = "EVIDENCE_REQUIRED"
    QUOTE_NOT_FOUND = "QUOTE_NOT_FOUND"
    STALE = "STALE"
    CONFLICT = "CONFLICT"
    TOO_LARGE = "TOO_LARGE"
    NOT_OWNER = "NOT_OWNER"


@dataclass(frozen=True)
class Problem:
    """Something the user can mend. `field` is the path of the input at fault."""

    code: ErrorCode
    message: str
    field: tuple[str, ...] = ()

    def under(self, *path: str | int) -> "Problem":
        return replace(self, field=(*map(str, path), *self.field))


class CanonryError(Exception):
    """An expected failure, whose message is fit to show."""

    code: str


class RefusedError(CanonryError):
    """The request has problems, and nothing was written."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        self.code = self.problems[0].code
        super().__init__(self.problems[0].message)


class UnauthenticatedError(CanonryError):
    code = "UNAUTHENTICATED"


class ForbiddenError(CanonryError):
    code = "FORBIDDEN"


class UnavailableError(CanonryError):
    """The database or a model cannot be used."""

    code = "UNAVAILABLE"


class RateLimitedError(CanonryError):
    """The same request will be taken after `seconds`."""

    code = "RATE_LIMITED"

    def __init__(self, limit: str, seconds: float) -> None:
        self.seconds = max(math.ceil(seconds), 1)
        wait = f"{self.seconds} s" if self.seconds < 120 else f"{math.ceil(self.seconds / 60)} minutes"
        super().__init__(f"{limit} Try again in {wait}.")


class TimedOutError(CanonryError):
    code = "TIMED_OUT"


class SettingError(CanonryError):
    code = "INVALID"


def refusal(code: ErrorCode, message: str, *field: str | int) -> RefusedError:
    return RefusedError([Problem(code, message).under(*field)])


def quoted(text: str, most: int = 80) -> str:
    """A user's text as it appears in a one-line message."""
    line = " ".join(text[: most * 4].split())
    return f"“{line if len(line) <= most else line[: most - 1] + '…'}”"


def listed(items: Iterable[str], most: int = 5) -> str:
    """ "A, B and C", or "A, B and 7 more"."""
    shown = list(items)
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
