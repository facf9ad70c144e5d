"""How English and one source use a word, which is all there is to go by where a capital says nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import regex

from nlp.extraction.paragraphs import Paragraph
from nlp.readers.passages import Role

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Token

_CAPITALISED = regex.compile(r"\p{Lu}[\p{L}\p{M}'’-]*\.?|(?:\p{Lu}\.){2,}|d['’]\p{Lu}\p{L}+")
_CONTRACTION = regex.compile(r"^I[.'’]|['’](?:ll|d|ve|re|m|you)$")
_OPENERS = frozenset(('"', "“", "‘", "'", ":", "!", "?", "*"))


class Usage:
    def __init__(self, paragraphs: Sequence[Paragraph], parser: Language) -> None:
        self._dictionary = _dictionary(parser)
        self._not_only_nouns = _dictionary(parser, "verb", "adj", "adv")
        self.size = 0
        self._sizes: Counter[str] = Counter()
        self.lower: Counter[str] = Counter()
        self.upper: Counter[str] = Counter()
        for paragraph in paragraphs:
            if paragraph.block.role is Role.HEADING:
                continue
            self.size += len(paragraph.doc)
            self._sizes[_note(paragraph)] += len(paragraph.doc)
            for token in paragraph.doc:
                if token.is_lower:
                    self.lower[token.text] += 1
                elif is_capitalised(token) and not opens(token):
                    self.upper[token.lower_] += 1

    def size_around(self, paragraph: Paragraph) -> int:
        """The size of its own note, where several are read together."""
        return self._sizes[_note(paragraph)]

    def is_common(self, word: str) -> bool:
        return word.lower() in self.lower or self.is_english(word)

    def is_english(self, word: str) -> bool:
        """Whether the dictionary has it. That has well-known people and places too."""
        return not self._dictionary.isdisjoint(_stems(word.lower()))

    def is_listed(self, word: str) -> bool:
        """In the dictionary as it stands, and not as the plural of anything."""
        return word in self._dictionary and self._dictionary.isdisjoint(_stems(word) - {word})

    def is_only_a_noun(self, word: str) -> bool:
        """If it is a word at all. The dictionary's names are all of this sort."""
        return self._not_only_nouns.isdisjoint(_stems(word.lower()))


def is_capitalised(token: Token) -> bool:
    return not token.is_lower and _has_capital(token.text)


def opens(token: Token) -> bool:
    """Whether the word would have its capital whatever it was."""
    while token.i and not token.is_sent_start:
        token = token.nbor(-1)
        if token.text in _OPENERS:
            return True
        if any(map(str.isalnum, token.text)):
            return False
    return True


def _note(paragraph: Paragraph) -> str:
    passage = paragraph.passage
    return passage.stem or ("".join(paragraph.block.headings[:1]) if passage.is_markdown else "")


@lru_cache(maxsize=16_384)
def _has_capital(text: str) -> bool:
    return bool(_CAPITALISED.fullmatch(text)) and text not in ("I", "O", "A") and not _CONTRACTION.search(text)


def _stems(word: str) -> set[str]:
    stems = {word, word.removesuffix("s")}
    for ending in ("es", "ed", "ing"):
        if (stem := word.removesuffix(ending)) != word:
            stems |= {stem, f"{stem}e", stem[:-1] if stem[-2:-1] == stem[-1:] else stem}
    return stems


@cache
def _dictionary(parser: Language, *parts: str) -> frozenset[str]:
    """The lemmatiser's word lists. The vocabulary would not do: it grows with every text parsed."""
    lookups = getattr(dict(parser.pipeline).get("lemmatizer"), "lookups", None)
    index = lookups.get_table("lemma_index", {}) if lookups else {}
    lists = [index.get(part, ()) for part in parts] or index.values()
    return frozenset(word for words in lists for word in words) | parser.Defaults.stop_words
