"""The ways in which a question can be read. Which is meant depends on what its names name."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from nlp.questions.words import Token


class Form(Enum):
    PROFILE = auto()
    WHERE = auto()
    CONTENTS = auto()
    IS_IN = auto()
    # Whom the name <phrase>, who <phrase> the name, and the name's <phrase>.
    OBJECTS = auto()
    SUBJECTS = auto()
    ATTRIBUTE = auto()
    IS_TIED = auto()
    IS_SAME = auto()
    IS_SO = auto()
    BETWEEN = auto()
    WHEN = auto()
    HAPPENED = auto()
    LAST_SCENE = auto()
    MEMORIES = auto()
    GOALS = auto()
    KNOWERS = auto()
    KNOWS = auto()
    BELIEVES = auto()
    LAWS = auto()
    # Whose state, under the phrase's first word, has the rest of it.
    HOLDERS = auto()
    WORLD = auto()
    CLOCK = auto()


class Wanted(Enum):
    WHO = auto()
    WHAT = auto()
    WHERE = auto()
    WHEN = auto()
    WHY = auto()
    HOW = auto()
    HOW_MANY = auto()
    WHETHER = auto()


class Tense(Enum):
    PRESENT = auto()
    # "Who led it?" may mean one who still does, and "who used to lead it?" cannot.
    PAST = auto()
    FORMER = auto()


class Span(NamedTuple):
    """Some of a question's words, which may be a name."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Reading:
    form: Form
    names: tuple[Span, ...] = ()
    phrase: tuple[str, ...] = ()
    # The sort of thing that is wanted, as in "which taverns".
    noun: tuple[str, ...] = ()
    # What is known or believed, as a question of its own.
    inner: str = ""


@dataclass(frozen=True)
class Question:
    tokens: tuple[Token, ...]
    wanted: Wanted
    tense: Tense
    # All that could be a name, and the readings that account for every word, likeliest first.
    spans: tuple[Span, ...]
    readings: tuple[Reading, ...]

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]


class Dating(NamedTuple):
    """A phrase that may be a time, the word that leads to it, and the question without them."""

    preposition: str
    time: str
    rest: str
