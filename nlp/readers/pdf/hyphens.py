"""Whether a hyphen at the end of a line belongs to its word, judged by how the document spells elsewhere."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import regex

_WORD = regex.compile(r"\p{L}+(?:-\p{L}+)?")
_BROKEN = regex.compile(r"(?r)(\p{L}+)[-‐]$")
_REST = regex.compile(r"\p{L}+")
_UNSPACED = regex.compile(r"(?r)(?:\S[—–-]|[\p{Han}\p{Hiragana}\p{Katakana}。、，])$")


class Spelling:
    def __init__(self, lines: Sequence[str]) -> None:
        self._words = Counter(word.lower() for line in lines for word in _WORD.findall(line))
        breaks = [halves for above, below in pairwise(lines) if (halves := _halves(above, below))]
        self._words.subtract(half.lower() for halves in breaks for half in halves)
        # Most word processors break a line only at a hyphen that was typed.
        self._hyphenates = any(self._words[(first + rest).lower()] > 0 for first, rest in breaks)

    def ending(self, above: str, below: str) -> str:
        """The upper line, ready to have the lower one added."""
        if halves := _halves(above, below):
            return above if self._is_compound(*halves) else above[:-1]
        return above if _UNSPACED.search(above) else f"{above} "

    def _is_compound(self, first: str, rest: str) -> bool:
        if rest[0].isupper() and not first.isupper():
            return True
        first, rest = first.lower(), rest.lower()
        joined, hyphenated = self._words[first + rest], self._words[f"{first}-{rest}"]
        if joined > 0 or hyphenated > 0:
            return hyphenated > joined
        known = [self._words[half] > 0 and len(half) > 2 for half in (first, rest)]
        return all(known) if self._hyphenates else any(known)


def _halves(above: str, below: str) -> tuple[str, str] | None:
    first, rest = _BROKEN.search(above[-60:]), _REST.match(below)
    return (first[1], rest[0]) if first and rest else None
