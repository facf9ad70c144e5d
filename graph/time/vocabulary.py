"""Finds a calendar's names, and the numbers among them, in a phrase."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

import regex

from graph.errors import listed, quoted
from graph.time.calendars import Calendar
from graph.time.phrases import FILLERS, JOINED, UNITS, PhraseError, key, number, tokens

SHORTEST_PREFIX = 3

_NUMBER = regex.compile(r"-?\d")
_ORDINAL_ENDINGS = (["st"], ["nd"], ["rd"], ["th"])


class Kind(StrEnum):
    """One letter each, so that the order of a phrase's terms is a string that a pattern can match."""

    MONTH = "M"
    WEEKDAY = "W"
    ERA = "E"
    NUMBER = "N"
    ORDINAL = "O"
    DAY_WORD = "d"
    YEAR_WORD = "y"


class Term(NamedTuple):
    """`value` is a number's own, or the position of a name in the calendar's list."""

    kind: Kind
    value: int = 0
    text: str = ""


class Vocabulary:
    def __init__(self, calendar: Calendar) -> None:
        self._calendar = calendar
        terms = [
            *(Term(Kind.MONTH, at, month.name) for at, month in enumerate(calendar.months)),
            *(Term(Kind.WEEKDAY, at, name) for at, name in enumerate(calendar.weekdays)),
            *(Term(Kind.ERA, at, name) for at, era in enumerate(calendar.eras) for name in era.names),
        ]
        self._names = {key(term.text): term for term in terms}
        for spelling, term in list(self._names.items()):
            if (short := spelling.removeprefix("the ")) not in UNITS | FILLERS and not _NUMBER.match(short):
                self._names.setdefault(short, term)
        self._longest = max(len(spelling.split()) for spelling in self._names)

    def ends_in_a_name(self, phrase: str) -> bool:
        words = tokens(phrase)
        return any(" ".join(words[-size:]) in self._names for size in range(1, self._longest + 1))

    def terms(self, phrase: str) -> Iterator[Term]:
        words = tokens(phrase)
        while words:
            term, size = self._name(words) or self._other(words)
            if term:
                yield term
            words = words[size:]

    def _name(self, words: Sequence[str]) -> tuple[Term | None, int] | None:
        for size in range(min(self._longest, len(words)), 0, -1):
            spelling = " ".join(words[:size])
            if term := self._names.get(spelling):
                return term, size
            could_be_cut = words[size - 1][0].isalpha() and words[size - 1] not in UNITS | FILLERS
            if could_be_cut and len(spelling) >= SHORTEST_PREFIX and (term := self._completed(spelling)):
                return term, size
        return None

    def _completed(self, prefix: str) -> Term | None:
        for kind in (Kind.MONTH, Kind.WEEKDAY):
            found = {term for name, term in self._names.items() if term.kind is kind and name.startswith(prefix)}
            if len(found) > 1:
                names = listed(term.text for term in sorted(found))
                raise PhraseError(f"is ambiguous: {quoted(prefix)} begins {names}")
            if found:
                return found.pop()
        return None

    def _other(self, words: list[str]) -> tuple[Term | None, int]:
        word = words[0]
        if _NUMBER.match(word):
            if word.endswith(JOINED) and words[1:2] in _ORDINAL_ENDINGS:
                return Term(Kind.ORDINAL, number(word), word), 2
            return Term(Kind.NUMBER, number(word), word), 1
        if word in ("day", "year"):
            return Term(Kind.DAY_WORD if word == "day" else Kind.YEAR_WORD), 1
        if word in FILLERS or word == ",":
            return None, 1
        months = listed(month.name for month in self._calendar.months)
        raise PhraseError(f"has {quoted(word)}, which is no month, weekday or era here; the months are {months}")
