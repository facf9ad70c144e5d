"""Text as the full-text index holds it, and a question as terms to look up there."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import regex

from nlp.names import words

MOST_TERMS = 32
_LONGEST_WORD = 100

_POSSESSIVE = regex.compile(r"(?<=\w)['’]s\b", regex.I)
# Scripts that put no spaces between words, or that join particles to them.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_RUN = regex.compile(rf"([{_UNSPACED}][{_UNSPACED}\p{{M}}]*)")
_CHARACTER = regex.compile(r"\X")
# The analyzer drops "will", which is also a name. This spelling passes, and has the same stem.
_RESPELT = {"will": "wills"}
# The analyzer's other stop words, and those that only make a question of it.
_STOP_WORDS = frozenset(
    regex.findall(
        r"\w+",
        """a an and are as at be but by for if in into is it no not of on or such that the their then there these
        they this to was with about been can could did do does from had has have he her him his how i its me my
        she should them were what when where which who whom whose why would you your""",
    )
)


def _runs(text: str) -> Iterable[list[str]]:
    """Each word alone, and each stretch of an unspaced script as its characters."""
    for word in words(_POSSESSIVE.sub("", text)):
        for at, run in enumerate(_RUN.split(word)):
            if run:
                yield _CHARACTER.findall(run) if at % 2 else [_RESPELT.get(run, run[:_LONGEST_WORD])]


def index_words(text: str) -> str:
    """Without case, accents or punctuation. Stemming is left to the index."""
    return " ".join(word for run in _runs(text) for word in run)


def terms_of(text: str) -> list[str]:
    """The distinct words that say something. An unspaced script gives each pair of adjacent characters."""
    found = (term for run in _runs(text) for term in [" ".join(pair) for pair in pairwise(run)] or run)
    return list(dict.fromkeys(term for term in found if term not in _STOP_WORDS))[:MOST_TERMS]


def significant(indexed: str) -> int:
    """How many terms it takes to match all of an entry's words."""
    return max(1, len(terms_of(regex.sub(rf"(?<=[{_UNSPACED}]) (?=[{_UNSPACED}])", "", indexed))))


def lucene_query(universe: str, targets: Iterable[str], terms: Sequence[str]) -> str:
    """A term holds only letters, marks and digits, so between quotes it cannot be syntax."""
    phrases = " ".join(f'"{term}"' for term in terms)
    return f'+universe:"{universe}"^0 +target:({" ".join(sorted(targets))})^0 +words:({phrases})'
