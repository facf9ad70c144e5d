"""What a typed time is made of, and how one that cannot be used is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

import regex

from graph.errors import ErrorCode, quoted, refusal
from nlp.names import fold

# Room for a weekday, a month and an era whose names are all as long as a name may be.
LONGEST_PHRASE = 400

FILLERS = frozenset({"at", "in", "of", "on", "the"})
UNITS = frozenset({"day", "session", "week", "year"})
NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)"
# Ends a number that touches the letter after it, so that the era "3E" is not the year 3 of the era "E".
JOINED = "+"

_SILENT = regex.compile(r"['’‘ʼʻ`´\p{Cf}\p{Variation_Selector}]")
_DASH = regex.compile(r"[\p{Pd}−]")
_STOP_IN_INITIALS = regex.compile(r"(?<=(?<!\p{L})\p{L})\.(?=\p{L}(?!\p{L}))")
_TOKEN = regex.compile(
    rf"(?P<number>(?:(?<![^ ,])-)?{NUMBER})(?P<joined>(?=\p{{L}}))?|[\p{{L}}\p{{M}}]+|(?<=\d)\.(?=\d)|[^ .()_-]"
)


class PhraseError(Exception):
    """Why a phrase cannot be used, worded to follow the phrase: "has no year"."""


@contextmanager
def reading(text: str, *path: str | int) -> Iterator[str]:
    """Gives the text in plain form, and turns a PhraseError into a refusal that quotes what was typed."""
    try:
        if len(text) > LONGEST_PHRASE:
            raise PhraseError(f"has {len(text):,} characters; the limit is {LONGEST_PHRASE}")
        if not (phrase := plain(text)):
            raise PhraseError("is empty")
        yield phrase
    except PhraseError as error:
        raise refusal(ErrorCode.INVALID, f"{quoted(text)} {error}.", *path) from None


def plain(text: str) -> str:
    """The text without case, accents, apostrophes or uneven spacing."""
    return " ".join(_DASH.sub("-", fold(_SILENT.sub("", text))).split())


def tokens(phrase: str) -> list[str]:
    """The words, numbers and marks of a plain phrase. Hyphens, stops and brackets only separate."""
    found = _TOKEN.finditer(_STOP_IN_INITIALS.sub("", phrase))
    return [each[0] + ("" if each["joined"] is None else JOINED) for each in found]


def key(name: str) -> str:
    """Equal for the spellings of a month, weekday or era that a date cannot tell apart."""
    return " ".join(tokens(plain(name)))


def number(token: str) -> int:
    return int(token.removesuffix(JOINED).replace(",", ""))


def counting(count: int, unit: str) -> str:
    return f"{count:,} {unit}{'' if count == 1 else 's'}"
