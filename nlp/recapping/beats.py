"""A beat is a plain sentence composed from what was detected, where the transcript has none that stands alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

import regex

from nlp.articles import in_passing
from nlp.recapping.lines import Sentence


class Beat(Enum):
    JOURNEY = auto()
    TALK = auto()
    FIGHT = auto()
    # Who fell in a fight, or what was killed.
    OUTCOME = auto()
    ENDING = auto()


@dataclass(frozen=True)
class Pick:
    source: Sentence
    text: str
    weight: float
    beat: Beat | None = None
    # What else it rests on.
    also: tuple[Sentence, ...] = ()


@dataclass(frozen=True)
class Cast:
    """Canon's names, by each spelling that the table uses."""

    party: Mapping[str, str] = field(default_factory=dict)
    people: Mapping[str, str] = field(default_factory=dict)
    places: Mapping[str, str] = field(default_factory=dict)


def any_of(names: Iterable[str]) -> str:
    """A pattern for the longest of them that fits."""
    return "|".join(map(regex.escape, sorted(names, key=len, reverse=True))) or "(?!)"


def joined(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def as_spoken(name: str, spelling: str, sentences: Sequence[Sentence]) -> str:
    """With "the", if that is how the table mostly says it."""
    said = [each.text for each in sentences if spelling in each.text]
    with_the = sum(f"the {spelling}" in each or f"The {spelling}" in each for each in said)
    is_titled = name != spelling and name.startswith(spelling) and len(spelling.split()) == 1
    takes_the = 2 * with_the > len(said) and not is_titled and not name.startswith("The ")
    return f"the {name}" if takes_the else in_passing(name)
