"""The values of a form or of a query string."""

import math

from starlette.datastructures import ImmutableMultiDict

from api.console.problems import PageError
from graph.errors import quoted

_LARGEST = 2**31 - 1


class Fields:
    """A field that was left empty is None."""

    def __init__(self, values: ImmutableMultiDict[str, str]) -> None:
        self._values = values

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def text(self, name: str) -> str | None:
        return next(reversed(self.texts(name)), None)

    def texts(self, name: str) -> list[str]:
        return list(filter(None, self.row(name)))

    def row(self, name: str) -> list[str]:
        """With the empty ones, for the columns of a table of inputs."""
        return [each.replace("\r\n", "\n").strip() for each in self._values.getlist(name)]

    def required(self, name: str, label: str) -> str:
        if (text := self.text(name)) is None:
            raise PageError("INVALID", f"{label} is missing.")
        return text

    def flag(self, name: str) -> bool:
        return self.text(name) is not None

    def choice(self, name: str, *choices: str) -> str | None:
        text = self.text(name)
        if text not in (None, *choices):
            raise PageError("INVALID", f"{quoted(str(text))} is not one of the choices for “{name}”.")
        return text

    def number(self, name: str) -> float | None:
        text = self.text(name)
        return None if text is None else number_in(text)

    def whole(self, name: str) -> int | None:
        text = self.text(name)
        return None if text is None else whole_in(text)


def number_in(text: str) -> float:
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise PageError("INVALID", f"{quoted(text)} is not a number.")


def whole_in(text: str) -> int:
    number = number_in(text)
    if not number.is_integer() or abs(number) > _LARGEST:
        raise PageError("INVALID", f"{quoted(text)} is not a whole number of at most {_LARGEST:,}.")
    return int(number)
