"""Why a page cannot be shown, or a form was refused."""

from collections.abc import Mapping, Sequence
from typing import Any

from api.console.wording import plainly
from api.web.access import STATUS

_STATUS = STATUS | {"UNKNOWN_ENTITY": 404, "CONFLICT": 409, "STALE": 409}


class PageError(Exception):
    """Its messages are fit to show."""

    def __init__(self, code: str, *messages: str) -> None:
        super().__init__(messages[0])
        self.code, self.messages = code, list(dict.fromkeys(map(plainly, messages)))

    @property
    def status(self) -> int:
        return _STATUS.get(self.code, 400)

    @classmethod
    def of(cls, errors: Sequence[Mapping[str, Any]]) -> "PageError":
        """From GraphQL errors or `userErrors`."""
        code = errors[0].get("code") or errors[0].get("extensions", {}).get("code", "INVALID")
        return cls(code, *(each["message"] for each in errors))


def missing(what: str) -> PageError:
    """The same for what is hidden as for what is absent."""
    return PageError("NOT_FOUND", f"There is no such {what} in this view.")
