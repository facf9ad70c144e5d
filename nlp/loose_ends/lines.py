"""A transcript as the rules read it: lines, their sentences, and the words that say what each is about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from nlp.names import words
from nlp.stems import forms_of, stem

LONGEST_SENTENCE = 400
# A word is telling if so few lines have it, or so small a share of them.
_FEW_LINES, _SMALL_SHARE = 12, 0.02

_PIECE = re.compile(r'["“”\n]|[^"“”\n]+')
_STOP = re.compile(r"(?<=[.?!])(?<!\b[DM]r\.)(?<!\bMrs\.)(?<!\bSt\.)\s+|\s*--+\s*")
_ASIDE = re.compile(r"\([^()]{0,60}\)|\*")
_OWNING = re.compile(r"['’](?:s|ll|d|re|ve|m)\b")
_WHEN = re.compile(
    r"\b(?:before|until|till|within|(?:by|at|on|after|during) (?:the )?(?:next|last|first|end|dawn|dusk|midnight))\b"
    r"[^,;]*|\b(?:tonight|tomorrow)\b",
    re.IGNORECASE,
)
_EMPTY = """
    a about actually after again all almost also although always am an and another any anybody anyone anything are
    arent around as ask at away back be because been before being bit both but by can cannot cant come could couldnt
    definitely did didnt do does doesnt dont down each else even ever every everybody everyone everything first for
    from fuck fucking get give go going gonna good got guess guy had has have he her here hers him his how i if in
    into is isnt it its just kind know let like little look lot make may maybe me mean might more most much must my
    need never no nobody nor not nothing now of off oh ok okay on once one only or other our out over own perhaps
    please probably promise quite really right said same say see seem shall she shit should so some somebody someone
    something soon sort still such swear sure take tell than that the their them then there these they thing think
    this those though through to too try uh um unless until up us very want was wasnt way we well were what whatever
    when where whether which while who whom whose why will with wont would yeah yes yet you your yourself
    big great new old small"""
_SAYS_NOTHING = frozenset(_EMPTY.split())


class Voice(StrEnum):
    GM = "GM"
    PLAYER = "PLAYER"
    # A character whom no player plays.
    CAST = "CAST"


@dataclass(frozen=True)
class Line:
    text: str
    voice: Voice = Voice.GM
    # Who speaks, and the scene that it is in: anything that is equal for the same one.
    who: str | None = None
    scene: int = 0


@dataclass(frozen=True)
class Sentence:
    text: str
    # Whether a character says it, as against being narrated.
    spoken: bool


def sentences(line: Line) -> Iterator[Sentence]:
    quoted, has_quotes = False, '"' in line.text or "“" in line.text
    for piece in _PIECE.findall(_ASIDE.sub("", line.text).replace("’", "'")):
        if piece in '"“”\n':
            quoted = piece == "“" or (piece == '"' and not quoted)
            continue
        spoken = quoted or line.voice is Voice.PLAYER or (line.voice is Voice.CAST and not has_quotes)
        for each in _STOP.split(" ".join(piece.split())):
            if 8 <= len(text := each.strip(" ,;:")) <= LONGEST_SENTENCE:
                yield Sentence(text, spoken)


def topic_of(text: str) -> frozenset[str]:
    """The stems of the words that say what a text is about."""
    said = set(words(_OWNING.sub("", text))) - _SAYS_NOTHING
    return frozenset(root(word) for word in said if len(word) > 2) - _EMPTY_ROOTS


def matter_of(text: str) -> frozenset[str]:
    """Its topic, without when it is due: to speak of the spring tide is not to speak of all that is due by then."""
    undated = topic_of(_WHEN.sub("", text))
    # One word alone would be touched whenever it is said.
    return undated if len(undated) > 1 else topic_of(text)


def root(word: str) -> str:
    """One for "find", "finds" and "found"."""
    forms = forms_of(word)
    return min(map(stem, forms))


_EMPTY_ROOTS = frozenset(map(root, _SAYS_NOTHING))


class Transcript:
    """Lines, and which of them have each word."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self._having: defaultdict[str, list[int]] = defaultdict(list)
        for at, line in enumerate(lines):
            for each in topic_of(line.text):
                self._having[each].append(at)
        self._few = max(_FEW_LINES, len(lines) * _SMALL_SHARE)

    def telling(self, topic: Iterable[str]) -> frozenset[str]:
        return frozenset(each for each in topic if len(self._having.get(each, ())) <= self._few)

    def about(self, topic: frozenset[str]) -> list[int]:
        """The lines with two of a topic's words and a quarter of them, one being telling, or with its only word."""
        shared: defaultdict[int, int] = defaultdict(int)
        for each in topic:
            for at in self._having.get(each, ()):
                shared[at] += 1
        enough = min(len(topic), max(2, len(topic) / 4))
        # What a story keeps coming back to has no telling word, and is then known by most of them.
        found = {at for at, count in shared.items() if count >= max(enough, len(topic) * 2 / 3)}
        found.update(at for at in self.with_any(self.telling(topic)) if shared[at] >= enough)
        return sorted(found)

    def with_any(self, topic: Iterable[str]) -> set[int]:
        return {at for each in topic for at in self._having.get(each, ())}

    def naming(self, name: str) -> list[int]:
        having = [set(self._having.get(each, ())) for each in topic_of(name)]
        return sorted(set.intersection(*having)) if having else []


def alike(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether two topics are one: they share two words, and half of the shorter's."""
    shared = len(one & other)
    return bool(shared) and (one == other or shared >= max(2, min(len(one), len(other)) / 2))
