"""Text as the full-text index holds it, and a question as terms to look up there."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import regex

from nlp.names import words
from nlp.stems import forms_of, stem

MOST_TERMS = 32
_LONGEST_WORD = 100
_LONGEST_SUFFIX = 10

_POSSESSIVE = regex.compile(r"(?<=\w)['’]s\b", regex.I)
# Scripts that put no spaces between words, or that join particles to them.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_RUN = regex.compile(rf"([{UNSPACED}][{UNSPACED}\p{{M}}]*)")
_GAP = regex.compile(rf"(?<=[{UNSPACED}]\p{{M}}*) (?=[{UNSPACED}])")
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


def unspaced(indexed: str) -> str:
    """An entry's words, with the characters of an unspaced script together again."""
    return _GAP.sub("", indexed)


def unfinished(text: str) -> tuple[str, str]:
    """What stands before the last word, and that word. An unspaced script leaves none unfinished."""
    *before, last = words(_POSSESSIVE.sub("", text)) or [""]
    *earlier, fragment = _RUN.split(last)
    return " ".join([*before, "".join(earlier)]) if fragment else "", fragment[:_LONGEST_WORD]


def may_be_unindexed(fragment: str) -> bool:
    return any(word.startswith(fragment) for word in _STOP_WORDS)


def stems_of(term: str) -> frozenset[str]:
    """Those that the index finds it under."""
    return frozenset(map(stem, forms_of(term)))


def same_word(term: str, word: str) -> bool:
    return stem(word) in stems_of(term)


def root_of(term: str) -> str:
    """How its regular forms begin."""
    stemmed = stem(term)
    # A stem differs from its word in no more than its last letters, as "happi" from "happy".
    return next((stemmed[:end] for end in range(len(stemmed), 0, -1) if term.startswith(stemmed[:end])), term)


def any_of(terms: Iterable[str]) -> str:
    """A Lucene clause. A term holds only letters, marks and digits, so between quotes it cannot be syntax."""
    return " ".join(f'"{form}"' for term in terms for form in forms_of(term))


def beginning_with(fragment: str) -> str:
    """A Lucene clause that finds too much. The index has stems, and "runni" has gone past the end of "run"."""
    shorter = "|".join(fragment[:end] for end in range(max(1, len(fragment) - _LONGEST_SUFFIX), len(fragment) + 1))
    return f"{fragment}* /({shorter})[ei]?/"


def lucene_query(universe: str, targets: Iterable[str], clauses: Sequence[str]) -> str:
    """For the entries that meet every clause."""
    required = " ".join(f"+words:({clause})" for clause in clauses)
    return f'+universe:"{universe}"^0 +target:({" ".join(sorted(targets))})^0 {required}'
