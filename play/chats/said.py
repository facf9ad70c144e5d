"""One message of a chat, and when two are the same."""

from dataclasses import dataclass
from functools import cached_property

import regex
from rapidfuzz.fuzz import ratio

from graph.inputs import LONGEST_PROSE

LABEL = regex.compile(r"\A(\w[\w .'’-]{0,59}): +(?=\S)")
_CONTROL = regex.compile(r"[\x00-\x08\r\x0e-\x1f\x7f]")
_THINKING = regex.compile(r"\A\s*<think>.*?(?:</think>|\Z)", regex.S)
# Of 100. Unrelated English comes to about 45.
_ALIKE, _COMPARED = 65, 1_000


def tidied(text: str) -> str:
    """As a turn may have it."""
    return _THINKING.sub("", _CONTROL.sub("", text)).strip()[:LONGEST_PROSE].rstrip()


def key_of(text: str) -> str:
    """Without what a client's settings add or take: a speaker's name, quotation marks around it, spacing."""
    return "".join(LABEL.sub("", text.strip('"')).strip('"').split())


@dataclass(frozen=True)
class Said:
    is_user: bool
    text: str
    # In a group chat, the member who said it, unless that is whom the model's name selects.
    member: str | None = None

    @cached_property
    def key(self) -> str:
        return key_of(self.text)


@dataclass(frozen=True)
class Kept:
    """A message as it is stored."""

    is_user: bool
    text: str
    # Whether this chat may still change it.
    is_free: bool = False
    swipes: tuple[str, ...] = ()

    @cached_property
    def key(self) -> str:
        return key_of(self.text)

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset([self.key, *map(key_of, self.swipes)])

    def is_within(self, said: Said) -> bool:
        """As whole paragraphs."""
        return f"\n\n{self.text}\n\n" in f"\n\n{said.text}\n\n"

    def is_like(self, said: Said) -> bool:
        if self.is_user != said.is_user:
            return False
        is_near = ratio(self.text[:_COMPARED], said.text[:_COMPARED]) >= _ALIKE
        return is_near or self.is_within(said) or (not said.is_user and said.key.startswith(self.key))
