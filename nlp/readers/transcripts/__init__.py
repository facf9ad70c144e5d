"""Transcripts of `Name: text` lines."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import regex

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.plain import body
from nlp.readers.transcripts.lines import Line, read_lines
from nlp.readers.transcripts.turns import Turns
from nlp.readers.utterances import voice_of, written_out
from nlp.readers.values import Document

_SAMPLE = 20_000
# The readers of notes, pages and books know what these hide, and this one does not.
_MARKUP = regex.compile(r"\A\s*(?:---\n|[{]|<[!?]|<html|\[\s*[{\"])|%%|<!--|^[> ]*\[!\w|^```", regex.M | regex.I)
_SPOKEN = regex.compile(
    r"""[?!？！"“「]|\b(?:I|(?i:you|your|we|us|our|me|my|let's|yes|yeah|no|okay|ok|hi|hello|hey|thanks))\b|\bi\b|^\*\w"""
)


def recognises(file: File) -> bool:
    """Most of it is turns, speakers come back, and they talk: a form's labels also come back, but only state."""
    try:
        text = file.text
    except ReadError:
        return False
    if has_markup(text):
        return False
    lines = read_lines(text[:_SAMPLE])
    turns = [line for line in lines if line.speaker]
    counts = Counter(line.speaker for line in turns)
    if len(turns) < 3 or len(counts) < 2 or 3 * sum(line.is_field for line in _from_first_turn(lines)) > len(turns):
        return False
    if not _is_mostly_turns(lines) or body(text) != (0, len(text)):
        return False
    stamped = sum(bool(line.stamp) for line in turns) / len(turns)
    spoken = sum(bool(_SPOKEN.search(line.text)) for line in turns) / len(turns)
    returning = sum(count for count in counts.values() if count > 1) / len(turns)
    has_gm = any(voice_of(str(line.speaker), line.aside) == "GM" for line in turns)
    if returning < 0.5:
        return stamped > 0.8 or (has_gm and spoken > 0.6)
    return stamped > 0.8 or spoken >= (0.5 if _goes_round(turns) else 0.15) or (has_gm and len(turns) > 3)


def has_markup(text: str) -> bool:
    return _MARKUP.search(text) is not None


def _from_first_turn(lines: Sequence[Line]) -> Sequence[Line]:
    """A few labelled lines above it are a header: the date, who was there."""
    return lines[min(8, next(at for at, line in enumerate(lines) if line.speaker)) :]


def _is_mostly_turns(lines: Sequence[Line]) -> bool:
    """Wrapped lines belong to the turn above them. Paragraphs that stand apart may be a note's or a novel's."""
    within, is_open, last = 0, False, 0
    for line in lines:
        is_open = bool(line.speaker) or (is_open and line.number == last + 1 and not line.is_heading)
        within, last = within + len(line.whole) * is_open, line.number
    turns = sum(bool(line.speaker) for line in lines)
    return 10 * turns >= len(lines) and 2 * within > sum(len(line.whole) for line in lines if not line.is_field)


def _goes_round(turns: Sequence[Line]) -> bool:
    """Whether three or more labels always come in the same order, as on a form."""
    steps = {(one.speaker, other.speaker) for one, other in pairwise(turns)}
    return 2 < len({line.speaker for line in turns}) >= len(steps)


def read(file: File) -> Document:
    turns = Turns(file.name, read_lines(file.text))
    passages, speakers = written_out(turns)
    if not passages:
        raise ReadError(f"{file.name} has speakers, but nothing that they say.")
    return Document(file.path.stem, passages, "transcript", speakers, notices=tuple(turns.notices.values()))
