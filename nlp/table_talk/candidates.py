"""The names that extraction found in a game's talk, gathered so that each thing has one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import regex

from nlp.extraction import FoundAlias, FoundEntity, KnownEntity
from nlp.extraction.cues import word_set
from nlp.names import name_key
from nlp.stems import forms_of

# "Western Orm" is not Orm, nor "Aegon II" Aegon.
_TELLS_APART = word_set(
    """north south east west northern southern eastern western upper lower new old little great greater young mr mrs
    miss lady lord junior senior jr sr ii iii iv v vi"""
)
# A longer word on its own is as likely to be a name that was asked for.
_LONGEST_CRY = 4


@dataclass(eq=False)
class Candidate:
    # The most mentioned first, each with its place among the extraction's entities.
    found: list[tuple[int, FoundEntity]] = field(default_factory=list)
    known: KnownEntity | None = None

    @property
    def spellings(self) -> list[FoundAlias]:
        return [
            its for _, each in self.found for its in (FoundAlias(each.name, each.passage, each.quote), *each.aliases)
        ]

    @property
    def names(self) -> list[str]:
        return [*(self.known.names if self.known else ()), *(each.name for each in self.spellings)]

    @property
    def mentions(self) -> int:
        return sum(each.mentions for _, each in self.found)


def compact(name: str) -> str:
    """Speech does not say whether "Crown's Guard" is one word."""
    return name_key(name).replace(" ", "").removesuffix("s")


def only_opens(name: str, text: str) -> bool:
    """A word that has its capital only as a cry of its own, or as a verb with no subject. An answer is quoted."""
    is_a_verb = len(forms_of(name.lower())) > 1
    if " " in name or (len(name) > _LONGEST_CRY and not is_a_verb):
        return False
    # "Forgot about that", but not "Drew draws his sword".
    verb = r"| (?:about|to|that|it|my|the|an?)\b" * is_a_verb
    opening = rf"(?m)(?:^|(?<=[.!?)] )){regex.escape(name)}(?=[.!]{verb})"
    return name not in regex.sub(opening, "", text)


def gathered(
    found: Sequence[tuple[int, FoundEntity]],
    known: Sequence[KnownEntity],
    kind_of: Callable[[Candidate], str],
    is_plain: Callable[[str], bool],
) -> list[Candidate]:
    """Those that were said. An everyday word that is only a piece of a longer name is left out."""
    candidates = [Candidate(known=each) for each in known]
    for each in found:
        new = Candidate([each])
        keys = set(map(compact, new.names))
        if same := next((other for other in candidates if keys.intersection(map(compact, other.names))), None):
            same.found.append(each)
        else:
            candidates.append(new)
    for short in sorted(candidates, key=lambda each: len(each.names[0])):
        wholes = [each for each in candidates if each is not short and _is_part(short, each)]
        alike = [each for each in wholes if kind_of(each) == kind_of(short) and not (each.known and short.known)]
        if wholes and not short.known and all(" " not in each and is_plain(each) for each in short.names):
            candidates.remove(short)
        elif len(alike) == 1:
            (whole,) = alike
            whole.found = sorted([*whole.found, *short.found], key=lambda each: -each[1].mentions)
            whole.known = whole.known or short.known
            candidates.remove(short)
    return [each for each in candidates if each.found]


def _is_part(short: Candidate, long: Candidate) -> bool:
    parts = [name_key(each).split() for each in short.names]
    wholes = [name_key(each.replace("'s ", " ")).split() for each in long.names]
    # Two who each have more to their names only share one.
    part = max(parts, key=len)
    return any(_overlap(part, whole) and not (set(whole) ^ set(part)) & _TELLS_APART for whole in wholes)


def _overlap(part: list[str], whole: list[str]) -> bool:
    """As "Orm", "Orm Circus" and "Flying Circus of Wonders" each do with "Orm Flying Circus"."""
    if (
        part[2:]
        and part != whole
        and (part[:2] == whole[-2:] or part[-2:] == whole[:2])
        and "of" not in part[-2:] + part[:2]
    ):
        return "of" in part + whole
    is_shortened = len(part) == 2 and part == [whole[0], whole[-1]]
    return len(part) < len(whole) and (is_shortened or f" {' '.join(part)} " in f" {' '.join(whole)} ")
