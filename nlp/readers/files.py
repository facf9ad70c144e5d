"""A file's bytes, and the text or JSON in them."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

import regex
from pydantic_core import from_json

from nlp.errors import ReadError

_UNPRINTABLE = regex.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f\x7f\ufffd]")


@dataclass(frozen=True)
class File:
    # Its path within the import, with forward slashes.
    name: str
    data: bytes = field(repr=False)

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @cached_property
    def digest(self) -> str:
        """The same whatever its line endings."""
        lines = self.data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        return hashlib.sha256(lines).hexdigest()

    @cached_property
    def text(self) -> str:
        """With every line ended by a line feed."""
        text = decode(self.name, self.data).replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text or len(_UNPRINTABLE.findall(text)) > max(2, len(text) // 50):
            raise ReadError(f"{self.name} looks like a binary file. If it is text, save it as UTF-8 and try again.")
        return text

    @cached_property
    def json(self) -> Any:
        return parse_json(self.name, self.text)


def decode(name: str, data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ReadError(f"{name} is not UTF-8 text (line {line}). Save it as UTF-8 and try again.") from error


def parse_json(place: str, text: str | bytes) -> Any:
    """This parser refuses nesting deeper than 200, and half a surrogate pair, which no database could store."""
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise ReadError(f"{place} is not valid JSON: {error}.") from None
