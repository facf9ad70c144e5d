"""JSON can spell half of a surrogate pair, which can be neither printed nor stored."""

from typing import Any


def mended(value: Any) -> Any:
    """A JSON value with its pairs joined, and U+FFFD for each half that is left."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, dict):
        return {mended(key): mended(each) for key, each in value.items()}
    return [mended(each) for each in value] if isinstance(value, list | tuple) else value


class Joiner:
    """Holds back a half that ends a text of one delta, for the same text of the next."""

    def __init__(self) -> None:
        self._held: dict[tuple[object, ...], str] = {}

    def joined(self, value: Any, *place: object) -> Any:
        if isinstance(value, dict):
            return {key: self.joined(each, *place, key) for key, each in value.items()}
        if isinstance(value, list):
            return [self.joined(each, *place, n) for n, each in enumerate(value)]
        if not isinstance(value, str):
            return value
        text = self._held.pop(place, "") + value
        if "\ud800" <= text[-1:] <= "\udbff":
            text, self._held[place] = text[:-1], text[-1]
        return text
