"""Cuts a text into windows that fit a model."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import regex

from nlp.llm.endpoints import Endpoint
from nlp.llm.usage import cut_to, tokens_in
from nlp.tracking.values import Message, Window

# Small enough for any window, so that a passage is in the same pieces whatever the model.
_PIECE_TOKENS = 500
_MOST_PIECES = 10_000
# What a message's alias and punctuation take in a prompt.
_FRAME_TOKENS = 12
EARLIER_CHARACTERS = 200
_BREAKS = (regex.compile(r"[.!?…][\"'”’)]*\s+|[。！？\n]", regex.REVERSE), regex.compile(r"\s", regex.REVERSE))


@dataclass(frozen=True)
class Room:
    """How a model's context is shared out, in tokens. The rest is for the instructions."""

    text: int
    canon: int
    repair: int
    reply: int

    @classmethod
    def of(cls, endpoint: Endpoint) -> "Room":
        context = endpoint.context_tokens
        reply = min(context // 4, endpoint.reply_tokens)
        # A longer window would hold more than one bounded answer can tell.
        return cls(min(context // 5, 2_000), min(context // 10, 1_500), min(context // 10, 1_000), reply)


def in_pieces(message: Message) -> Iterator[Message]:
    """Given a whole passage whose `place` is its number in the run."""
    rest, place = message.text, message.place * _MOST_PIECES
    while rest:
        piece = cut_to(rest[: _PIECE_TOKENS * 4], _PIECE_TOKENS)
        end = len(piece)
        if end < len(rest):
            found = (pattern.search(piece, end // 2) for pattern in _BREAKS)
            end = next((each.end() for each in found if each), end)
        if rest[:end].strip():
            yield replace(message, text=rest[:end], place=place)
        rest, place = rest[end:], place + 1


def windows_of(passages: Sequence[Message], room: Room, done: Collection[int] = ()) -> list[Window]:
    """The windows over all but the pieces whose places are `done`. None spans a gap that those leave."""
    groups: list[tuple[str, list[Message]]] = []
    left, earlier = 0, ""
    for piece in (piece for passage in passages for piece in in_pieces(passage)):
        size = tokens_in(f"{piece.text}{piece.speaker or ''}{piece.role or ''}") + _FRAME_TOKENS
        if piece.place in done:
            left = 0
        elif size > left:
            groups.append((earlier, [piece]))
            left = room.text - size
        else:
            groups[-1][1].append(piece)
            left -= size
        earlier = piece.text[-EARLIER_CHARACTERS:]
    return [Window(tuple(messages), earlier) for earlier, messages in groups]
