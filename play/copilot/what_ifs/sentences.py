"""Reads a plain sentence, such as "Ann betrays Bo", as who does what to whom."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

import regex

from graph.errors import ErrorCode, quoted, refusal

MOST_CLAUSES = 10
FORMS = (
    "X dies; X is destroyed; X allies with, makes peace with, betrays or declares war on Y; "
    "X takes, leads, joins, leaves or moves to Y; ten days pass"
)

_BE = r"(?:is|are|was|were|gets?|got)"


class Deed(Enum):
    """Each is the pattern of its verb."""

    DIES = rf"die[sd]?|{_BE} (?:dead|killed|murdered|assassinated|slain|executed)"
    IS_DESTROYED = rf"{_BE} (?:destroyed|razed|disbanded|wiped out)|burn(?:s|t|ed)? down|disband(?:s|ed)?"
    PASSES = r"pass(?:e[sd])?|(?:go|goes|went) by"
    KILLS = r"(?:kill|murder)(?:s|ed)?|assassinate[sd]?"
    DESTROYS = r"destroy(?:s|ed)?"
    ALLIES = r"(?:all(?:y|ies|ied)|side[sd]?) with"
    MAKES_PEACE = r"ma(?:kes?|de) peace with"
    BETRAYS = r"betray(?:s|ed)?|turn(?:s|ed)? (?:on|against)"
    DECLARES_WAR = r"declare[sd]? war (?:on|against)|(?:go|goes|went) to war with"
    LEADS = r"leads?|led|bec[oa]mes? (?:the )?leader of"
    TAKES = r"(?:takes?|took)(?: over)?|seize[sd]?|steals?|stole|capture[sd]?|conquer(?:s|ed)?"
    JOINS = r"join(?:s|ed)?"
    LEAVES = r"leaves?|left|quits?"
    MOVES = r"(?:move[sd]?|go|goes|went|flees?|fled|travel(?:s|l?ed)?) to"


_ALONE = (Deed.DIES, Deed.IS_DESTROYED, Deed.PASSES)
_VERBS = {deed: regex.compile(rf"(?i) (?:{deed.value}){'$' if deed in _ALONE else ' (?=.)'}") for deed in Deed}
_OPENING = regex.compile(r"(?i)^(?:(?:what if|suppose|and then|then|and),? )+")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_NUMBERS = {word: at for at, word in enumerate(_TEENS, 13)} | {
    f"{ten}{one}": 10 * tens + ones
    for tens, ten in enumerate(_TENS, 2)
    for ones, one in enumerate(("", *(f"-{each}" for each in _ONES)))
}
_NUMBER = regex.compile(r"(?i)\b\L<words>\b", words=list(_NUMBERS))


@dataclass(frozen=True)
class Reading:
    deed: Deed
    # Names, but for the time that passes.
    subject: str
    object: str | None = None


def readings_of(text: str) -> list[list[Reading]]:
    """For each part between semicolons, every way to read it. There are several where a name has a verb in it."""
    clauses = [bare for each in text.split(";") if (bare := _OPENING.sub("", " ".join(each.split())).rstrip(".?! "))]
    if len(clauses) > MOST_CLAUSES:
        raise refusal(ErrorCode.TOO_LARGE, f"Suppose at most {MOST_CLAUSES} things at once.", "sentence")
    found = [list(_readings(each)) for each in clauses or [text]]
    for clause, its in zip(clauses or [text], found, strict=True):
        if not its:
            message = f"{quoted(clause)} is not of a form that can be read. These are: {FORMS}."
            raise refusal(ErrorCode.INVALID, message, "sentence")
    return found


def _readings(clause: str) -> Iterator[Reading]:
    for deed, verb in _VERBS.items():
        for found in verb.finditer(clause, overlapped=True):
            subject = clause[: found.start()]
            yield Reading(deed, _in_digits(subject) if deed is Deed.PASSES else subject, clause[found.end() :] or None)


def _in_digits(duration: str) -> str:
    """A duration knows number words only as far as twelve."""
    return _NUMBER.sub(lambda found: str(_NUMBERS.get(found[0].lower(), found[0])), duration)
