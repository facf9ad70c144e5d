"""When two spellings are one name, and what is no name at all."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex
from rapidfuzz import fuzz

# Marks are accents on these scripts. Elsewhere (kana, Devanagari, Thai) they make another letter or
# syllable, as does the breve of Cyrillic й.
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Hebrew}\p{Arabic}])\p{M}+|(?<=\p{Cyrillic})[\u0300\u0301\u0308]")
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})
_SILENT = regex.compile(r"['’‘ʼʻ`´\p{Cf}\p{Variation_Selector}]")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*|\p{N}+")
_ARTICLE = regex.compile(
    r"^[^\p{L}\p{N}]*(?:the[\s_-]|an?[\s_])+?(?=.*[\p{L}\p{N}])|,\s*(?:the|an?)\s*$", regex.I | regex.S
)
_INITIALS = regex.compile(r"(?<=(?:^| )\p{L}) (?=\p{L}(?: |$))")
_STRAY_PATH = regex.compile(r"(?:\w+:)?[/\\]\S*")
_VOICE = regex.compile(
    r"(?:(?:unknown|unnamed|unidentified|unseen) )?(?:narrator|speaker)|narration"
    r"|(?:unknown|unnamed|unidentified|narrating|narrative|narrators) voice"
)
_DEIXIS = frozenset({"i", "me", "myself", "you", "yourself", "self"})
_CONNECTIVES = frozenset(
    [
        "a",
        "al",
        "an",
        "and",
        "at",
        "bin",
        "da",
        "de",
        "del",
        "der",
        "di",
        "du",
        "el",
        "ibn",
        "in",
        "la",
        "le",
        "of",
        "on",
        "the",
        "upon",
        "van",
        "von",
        "y",
    ]
)
_PREPOSITIONS = frozenset(
    [
        "and",
        "at",
        "behind",
        "beside",
        "by",
        "for",
        "from",
        "in",
        "inside",
        "near",
        "of",
        "on",
        "or",
        "over",
        "to",
        "under",
        "with",
        "without",
    ]
)
_OWNING = regex.compile(r"(?<=\w)['’]s\b")
_POSSESSIVE = regex.compile(r"\w(?:['’]s\b|(?<=s)['’](?:\s|$))")


def fold(text: str) -> str:
    """The text without case or accents: what lists sort by."""
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", _ACCENTS.sub("", decomposed)).translate(_STROKED)


def words(text: str) -> list[str]:
    """The folded words and numbers of a text."""
    found: list[str] = _WORD.findall(fold(_SILENT.sub("", text)))
    return found


@lru_cache(maxsize=65_536)
def name_key(name: str) -> str:
    """Equal for two spellings of one name: case, accents, articles and punctuation aside."""
    key: str = _INITIALS.sub("", " ".join(words(_ARTICLE.sub("", name))))
    return key[:600]  # Folding can lengthen a name, and an index entry holds only so much.


def is_malformed(mention: str) -> bool:
    return not name_key(mention) or _STRAY_PATH.fullmatch(mention.strip()) is not None


def is_voice(mention: str) -> bool:
    return _VOICE.fullmatch(name_key(mention)) is not None


def is_deixis(mention: str) -> bool:
    return mention.strip(" \t\n.,!?\"'").casefold() in _DEIXIS


def is_proper_name(mention: str) -> bool:
    """Whether every word but the connectives is capitalised. Scripts without case always pass."""
    significant = [word for word in _ARTICLE.sub("", mention).split() if word not in _CONNECTIVES]
    return bool(significant) and not any(word.lstrip("\"'“‘(")[:1].islower() and word.islower() for word in significant)


def matches_in_prose(mention: str, name: str) -> bool:
    """Whether prose could mean the name: "plain pencil" for pencil, "the Woodman" for Tin Woodman.

    Never where one only belongs to the other, as in "Yakone's wife" or "the Land of Oz".
    """
    said, known = name_key(mention).split(), name_key(name).split()
    if len(said) > len(known):
        extra = len(said) - len(known)
        modifiers = _WORD.findall(_SILENT.sub("", _ARTICLE.sub("", mention)))[:extra]
        plain = all(word.islower() and word not in _PREPOSITIONS for word in modifiers)
        return said[extra:] == known and plain and not _POSSESSIVE.search(mention)
    head = known[: next((at for at, word in enumerate(known) if word in _PREPOSITIONS), len(known))]
    if _POSSESSIVE.search(name):
        return said == head[-len(said) :]
    return said in (head[: len(said)], head[-len(said) :])


def occurs_in(name: str, text: str) -> bool:
    """Whether a text has the name as whole words, in any case or as a possessive."""
    return _spaced(_ARTICLE.sub("", name)) in _spaced(text)


@lru_cache(maxsize=64)
def _spaced(text: str) -> str:
    return f" {' '.join(words(_OWNING.sub('', text)))} "


def nearness(key: str, others: Sequence[str]) -> float:
    """From 0 to 1, how near a name's key comes to the nearest of the others."""
    return (
        max(
            (max(fuzz.ratio(key, other), 0.9 * fuzz.token_set_ratio(key, other)) for other in others),
            default=0,
        )
        / 100
    )
