"""Stretches of imported chats, and of a story's own scenes, that have some of a client's messages."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cypher.statements import statement
from graph.canon.view import View
from graph.evidence.models import Authority
from graph.store.database import Database, Row
from graph.stories.models import Speaker

_SIGHTINGS = statement("queries/chats/sightings")
_PASSAGES = statement("queries/chats/passages")

_IMPORTED = "SillyTavern chat"
# A branch has only its own messages, and its parent the rest.
_MOST_PLACES = 5
# An import cuts a long message into parts, so it is found by how it begins.
_OPENING = 80
# In passages, on either side of the last that was found.
_REACH = 150


def sightings(database: Database, view: View, story: str, texts: Sequence[str]) -> Iterator[list[tuple[bool, str]]]:
    """Each stretch as its messages: whether it is a user's, and its text."""
    openings = sorted({each[:_OPENING] for text in texts for each in (text, text.partition("\n")[0].rstrip())})
    ask = view.ask(story=story, format=_IMPORTED, openings=openings, length=_OPENING)
    for found in database.run(_SIGHTINGS, ask=ask, rows=_MOST_PLACES):
        span = {"start": found["position"] - _REACH, "stop": found["position"] + _REACH}
        rows = database.run(_PASSAGES, universe=view.universe, source=found["uid"], **span)
        messages = groupby((row for row in rows if row["speaker"]), key=lambda row: row["locator"].partition(",")[0])
        yield [_message(list(parts)) for _, parts in messages]


def _message(parts: Sequence[Row]) -> tuple[bool, str]:
    first = parts[0]
    is_user = first["speaker"] == Speaker.PLAYER if first["is_turn"] else first["voice"] == Authority.PLAYER
    return is_user, "\n\n".join(each["text"] for each in parts)
