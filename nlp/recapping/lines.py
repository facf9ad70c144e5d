"""A transcript as whole sentences, with narration told apart from speech."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import regex

from nlp.questions.words import content_of

# A longer turn is a pasted text, of which only the beginning is read.
_LONGEST_TURN = 20_000
# More sentences than this are a transcript, mostly chatter. Fewer are notes, of which most matter.
LONG = 200
_QUOTED = regex.compile(r'("[^"]*(?:"|$)|“[^”]*(?:”|$))')
_BREAK = regex.compile(r"(?<=[.!?…])(?<!\b(?:Mrs?|Ms|Dr|St|vs|\p{Lu})\.)\s+(?!\p{Ll})|(?<=[。！？])|\s*\n\s*")
_NAME = regex.compile(r"(?<=[\p{L},;:] )(?!I\b)\p{Lu}\p{Ll}[\p{L}-]*(?: \p{Lu}\p{Ll}[\p{L}-]*){0,3}")
_RUN = regex.compile(r"\p{Lu}[\p{L}-]+(?: (?:of |the |of the )?\p{Lu}[\p{L}-]+){0,4}")


class Voice(Enum):
    NARRATOR = auto()
    # One of the party, or whoever plays them.
    PLAYER = auto()
    # Anyone else in the story.
    OTHER = auto()
    ENGINE = auto()
    # A claim's sentence, which stands where the turn that it cites does.
    CANON = auto()


@dataclass(frozen=True)
class Line:
    uid: str
    text: str
    voice: Voice = Voice.NARRATOR
    speaker: str | None = None
    # The quotations in it that turned out never to have been true.
    struck: tuple[str, ...] = ()
    # Of a claim: whether it is something that happened, and not how things are.
    happened: bool = False
    # Of a claim: the turns that it quotes, each with the quotation.
    quotes: tuple[tuple[str, str], ...] = ()
    # The one of the party who is there, if the others are not.
    alone: str | None = None


@dataclass(frozen=True)
class Sentence:
    line: Line
    # Of its line in the transcript, and of itself in its line.
    place: tuple[int, int]
    text: str
    voice: Voice
    # Whether it only leads up to a quotation.
    leads_in: bool = False
    # Whom the narrator is voicing in it, where that is plain.
    voiced: str | None = None
    # Whom the narrator's "you" is, where that is plain: one character, or else all of them.
    to_one: str | None = None
    to_all: bool = False
    # Its text without the name by which that one is called.
    uncalled: str | None = None

    @property
    def speaker(self) -> str | None:
        return self.line.speaker or self.voiced

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(content_of(self.text))

    @cached_property
    def names(self) -> list[str]:
        """Capitals that open no sentence."""
        return _NAME.findall(self.text)


def names_in(text: str) -> list[str]:
    """Whatever may be a name: each run of capitalised words, without its first word too, and its first alone."""
    runs = [each.split() for each in _RUN.findall(text)]
    parts = (part for run in runs for part in (run, run[1:], run[:1]))
    return sorted({" ".join(part) for part in parts if part and part[0][0].isupper()})


def sentences_of(lines: Sequence[Line]) -> list[Sentence]:
    """All but those that a struck quotation touches."""
    found = []
    for at, line in enumerate(lines):
        struck = [(start, start + len(each)) for each in line.struck if (start := line.text.find(each)) >= 0]
        if len(struck) < len(line.struck):
            continue
        start = 0
        for text, voice, leads_in in _pieces(line):
            start = line.text.find(text, start)
            if not any(first < start + len(text) and start < stop for first, stop in struck):
                found.append(Sentence(line, (at, start), text, voice, leads_in))
            start += len(text)
    return found


def _pieces(line: Line) -> Iterator[tuple[str, Voice, bool]]:
    text = line.text[:_LONGEST_TURN]
    if line.voice is Voice.CANON:
        yield text, line.voice, False
        return
    parts = _QUOTED.split(text) if line.voice is Voice.NARRATOR else [text]
    for at, part in enumerate(parts):
        texts = [each for piece in _BREAK.split(part.strip('"“”') if at % 2 else part) if (each := piece.strip())]
        for n, each in enumerate(texts, 1):
            leads_in = at % 2 == 0 and at + 1 < len(parts) and n == len(texts) and each[-1] not in ".!?"
            yield each, Voice.OTHER if at % 2 else line.voice, leads_in
