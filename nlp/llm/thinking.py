"""Leaving out what a reasoning model thinks aloud before it answers."""

from collections.abc import Iterator
from itertools import chain

from nlp.llm.errors import CallError

_OPEN, _CLOSE = "<think>", "</think>"


def without_thinking(pieces: Iterator[str]) -> Iterator[str]:
    """Only a leading block goes, with the space around it. Text is held back only while it may still be the tag."""
    space, start = [], ""
    for piece in pieces:
        space.append(piece)
        start = (start + piece).lstrip()
        if len(start) >= len(_OPEN) or not _OPEN.startswith(start):
            break
    if not start.startswith(_OPEN):
        yield from filter(None, chain(["".join(space)], pieces))
        return
    thought, rest = "", chain([start.removeprefix(_OPEN)], pieces)
    for piece in rest:
        thought = thought[-len(_CLOSE) :] + piece
        if _CLOSE in thought:
            break
    else:
        raise CallError("The model was still thinking when its reply ended; allow it more tokens.")
    first = next(filter(None, map(str.lstrip, chain([thought.partition(_CLOSE)[2]], rest))), "")
    yield from filter(None, chain([first], rest))
