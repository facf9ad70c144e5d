"""Whether a prompt has a text already."""

import regex

from nlp.names import words

# A macro may have become any name, and a card's fields are stored with a heading that a prompt need not have.
_GAP = regex.compile(r"\{\{[^{}]*\}\}|<(?:bot|char|user)>|\n|\A(?:Personality|Scenario): ", regex.I)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")
# Fewer could be there by chance, and be said of something else.
_FEWEST_WORDS = 4


def _spaced(text: str) -> str:
    return " ".join(words(_UNSPACED.sub(r" \g<0> ", text)))


class Said:
    """Texts that have been said. Case, spacing and punctuation make no difference, and any other word does."""

    def __init__(self, text: str = "") -> None:
        self._texts = [f" {_spaced(text)} "]

    def add(self, text: str) -> None:
        self._texts.append(f" {_spaced(text)} ")

    def has(self, text: str) -> bool:
        if self._texts == ["  "]:
            return False
        parts = [f" {part} " for part in map(_spaced, _GAP.split(text)) if part]
        is_telling = sum(part.count(" ") - 1 for part in parts) >= _FEWEST_WORDS
        return is_telling and all(any(part in said for said in self._texts) for part in parts)
