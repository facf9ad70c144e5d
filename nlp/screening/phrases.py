"""A keeper's phrases, which count whatever is said around them."""

from functools import lru_cache

import regex

from nlp.names import words
from nlp.questions.words import stem

LONGEST_PHRASE = 200

_OWNING = regex.compile(r"(?<=\w)['’]s\b", regex.I)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


def spaced(text: str) -> str:
    """Its stems, each after a space. In scripts that do not part their words, each letter counts as one."""
    return "".join(f" {stem(word)}" for word in words(_UNSPACED.sub(r" \g<0> ", _OWNING.sub("", text))))


@lru_cache(maxsize=8_192)
def _key(phrase: str) -> str:
    return spaced(phrase)


def has_phrase(said: str, phrase: str) -> bool:
    """In a text that is `spaced`."""
    return bool(key := _key(phrase)) and f"{key} " in f"{said} "
