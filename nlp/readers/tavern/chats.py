"""Chats as evidence that their speakers know. What a branch repeats of another chat is read there only."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import regex

from nlp.names import name_key
from nlp.readers.files import File
from nlp.readers.passages import Block, Passage, gather
from nlp.readers.tavern.macros import can_be_named
from nlp.readers.tavern.messages import Chat, Message
from nlp.readers.values import Cite, Document, Thing

_USER = regex.compile(r"\{\{user\}\}|<user>", regex.I)
_PARAGRAPH = regex.compile(r"\S[^\n]*")
# What SillyTavern calls a persona that nobody has named.
_NO_PERSONA = "User"


def shared_messages(chats: Mapping[File, Chat]) -> dict[File, dict[int, str]]:
    """For each chat, the numbers of the messages that an earlier one has, with that one's name."""
    parents = {file.path.stem: chat.parent for file, chat in chats.items()}

    def generation(chat: Chat) -> int:
        line: set[str] = set()
        parent = chat.parent
        while parent and parent not in line:
            line.add(parent)
            parent = parents.get(parent)
        return len(line)

    owners: dict[tuple[object, ...], str] = {}
    shared = {}
    for file, chat in sorted(chats.items(), key=lambda pair: (generation(pair[1]), pair[0].path.stem, pair[0].name)):
        again = {each.number: owners[each.identity] for each in chat.messages if each.identity in owners}
        # Chats that merely open with the same greeting are not branches.
        is_branch = chat.parent or (len(again) > 1 and any(each.said_at for each in chat.messages))
        shared[file] = again if is_branch else {}
        for message in chat.messages:
            owners.setdefault(message.identity, file.name)
    return shared


def chat_document(file: File, chat: Chat, shared: Mapping[int, str]) -> Document:
    heard = [message for message in chat.messages if message.voice != "GM" and not message.is_comment]
    user = next((message.speaker for message in heard if message.voice == "PLAYER"), "")
    passages = [each for message in chat.messages if message.number not in shared for each in _passages(message, user)]
    speakers: dict[str, str] = {}
    for name in dict.fromkeys(message.speaker for message in heard):
        if can_be_named(name) and name != _NO_PERSONA:
            speakers.setdefault(name_key(name), name)
    things = [Thing(name, "CHARACTER", Cite(at, name)) for at, name in enumerate(speakers.values(), len(passages))]
    passages += [Passage(thing.name, "speakers", is_prose=False) for thing in things]
    notices = list(chat.notices)
    if shared:
        notices.append(
            f"{file.name}: the {len(shared):,} messages that it shares with {shared[max(shared)]} are read there."
        )
    return Document(
        file.path.stem,
        tuple(passages) or (Passage(file.path.stem, "name", is_prose=False),),
        "SillyTavern chat",
        tuple(things),
        known_to=tuple(thing.ref for thing in things),
        # The other swipes, the model's reasoning, the author's note and whatever extensions keep there.
        withholds=True,
        notices=tuple(notices),
    )


def _passages(message: Message, user: str) -> Iterator[Passage]:
    text = _USER.sub(lambda _: user, message.text) if user else message.text
    pieces = gather(text, (Block(*found.span()) for found in _PARAGRAPH.finditer(text)), "", is_markdown=False)
    for part, piece in enumerate(pieces, 1):
        yield replace(
            piece,
            locator=f"message #{message.number}" + (f", part {part}" if pieces[1:] else ""),
            is_prose=not message.is_comment,
            secret=message.is_comment,
            speaker=message.speaker,
            said_at=message.said_at,
            voice=message.voice,
        )
