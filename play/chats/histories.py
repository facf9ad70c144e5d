"""Tells what was said in a client's prompt from the card, examples, notes and instructions around it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import regex

from graph.ranges.sealing import NEXT_DAY
from nlp.names import name_key
from play.chats.said import LABEL, Said, tidied

Raw = Mapping[str, Any]
INSTRUCTING = ("system", "developer")

# SillyTavern's shipped prompts, and the usual ways in which other clients ask for a summary or a title.
START = regex.compile(r"^\[Start a new (?:group )?chat\b(?:\. Group members: ([^\n]*))?\]$", regex.I | regex.M)
_NUDGE = regex.compile(r"^\[Write the next reply only as ([^\n]{1,200}?)\.?\]$", regex.M)
_CONTINUE = regex.compile(r"^\[Continue (?:the following|your last) message\b", regex.M)
_QUIET = regex.compile(
    r"^\[?\s{0,9}(?:Write your next reply from the point of view of"
    r"|Ignore previous instructions\W{1,3}(?:and )?(?:summari[sz]e|classify|provide)"
    r"|Pause (?:your|the) roleplay|In the next response I want you to|### Task:"
    r"|(?:Please )?(?:summari[sz]e|(?:write|generate|create) an? [\w -]{0,30}(?:summary|title))\b[^\n.]{0,80}"
    r"\b(?:story|chat|conversation|roleplay|so far|above)\b)",
    regex.I | regex.M,
)
_PLACEHOLDER = "Let's get started."
_EXAMPLES = ("example_user", "example_assistant")


class Ask(Enum):
    REPLY = auto()
    CONTINUE = auto()
    # It ends in the assistant's words, which may be a message to follow, one to continue, or how to begin one.
    OPEN_ENDED = auto()
    # An instruction that is not known follows the assistant's words, or the whole prompt is one message.
    UNKNOWN = auto()
    # The client's own business: a summary, a title, the user's next message.
    QUIET = auto()


@dataclass(frozen=True)
class History:
    said: Sequence[Said]
    ask: Ask
    # Whether the client may have run its notes and the user's messages together.
    is_merged: bool = False
    # The member of a group who is to reply, as in `Said`.
    member: str | None = None


@dataclass(frozen=True)
class Names:
    """Keys of those that the user and the answering character go by. A narrator has none."""

    user: Collection[str] = ()
    character: Collection[str] = ()


def text_of(message: Raw) -> str:
    content = message.get("content")
    parts = content if isinstance(content, list) else [{"text": content}]
    return "\n\n".join(text for part in parts if isinstance(text := part.get("text"), str)).replace("\r", "")


def history_start(messages: Sequence[Raw]) -> int | None:
    """The message that has the client's marker. Whatever is before it is no part of the chat."""
    marked = (at for at in reversed(range(len(messages))) if messages[at]["role"] != "assistant")
    return next((at for at in marked if START.search(text_of(messages[at]))), None)


def history_of(messages: Sequence[Raw], names: Names, *, continues: bool = False) -> History:
    start = history_start(messages)
    marker = None if start is None else list(START.finditer(text_of(messages[start])))[-1]
    if marker and len(messages) == 1:
        return History([], Ask.QUIET if _QUIET.search(marker.string, marker.end()) else Ask.UNKNOWN)
    is_merged = marker is not None and all(each["role"] not in INSTRUCTING for each in messages[1:])
    pieces = [(each, text_of(each)) for each in messages[start or 0 :]]
    if marker:
        pieces[0] = pieces[0][0], marker.string[marker.end() :]
    spoken, after = _spoken(pieces, is_merged)
    if is_merged and spoken and spoken[0][1] == _PLACEHOLDER:
        del spoken[0]
    nudge = _NUDGE.search(after)
    said = _unlabelled(spoken, names, is_group=bool(nudge or (marker and marker[1])))
    is_bare = marker is None and len(said) < 2
    asked = "\n".join(map(text_of, messages)) if is_bare else after
    if _QUIET.search(asked) or (said and said[-1].is_user and _QUIET.search(said[-1].text)):
        return History(said, Ask.QUIET)
    if not said:
        ask = Ask.UNKNOWN
    elif said[-1].is_user:
        ask = Ask.REPLY
    elif continues or messages[-1].get("prefix") is True or _CONTINUE.search(after):
        ask = Ask.CONTINUE
    elif nudge and not after[nudge.end() :].strip():
        ask = Ask.REPLY
    else:
        ask = Ask.UNKNOWN if after else Ask.OPEN_ENDED
    return History(said, ask, is_merged, nudge[1] if nudge and name_key(nudge[1]) not in names.character else None)


def _spoken(pieces: Sequence[tuple[Raw, str]], is_merged: bool) -> tuple[list[tuple[Raw, str]], str]:
    """The messages of the chat, and the instructions that follow the last of them."""
    talk = [at for at, (each, text) in enumerate(pieces) if _is_talk(each) and text.strip()]
    roles = [None, *(pieces[at][0]["role"] for at in talk), None]
    between = {at: (roles[place], roles[place + 2]) for place, at in enumerate(talk)}
    spoken: list[tuple[Raw, str]] = []
    after: list[str] = []
    for at, (message, text) in enumerate(pieces):
        if at not in between:
            after += [text] * (message["role"] in INSTRUCTING)
            continue
        paragraphs, other = tidied(text).split("\n\n"), "assistant" if message["role"] == "user" else "user"
        own = [place for place, each in enumerate(paragraphs) if not _is_note(each)]
        # A note is put beside the chat's messages, so what stands alone between two of the other side's is one of them.
        if own or between[at] == (other, other):
            first, last = (own[0], own[-1]) if own and is_merged and other != "user" else (0, len(paragraphs))
            if words := "\n\n".join(paragraphs[first : last + 1]).strip():
                spoken.append((message, words))
                after = paragraphs[last + 1 :]
        else:
            after.append(text)
    return spoken, "\n".join(after).strip()


def _is_talk(message: Raw) -> bool:
    is_aside = message.get("tool_calls") or message.get("function_call") or message.get("name") in _EXAMPLES
    return message["role"] in ("user", "assistant") and not is_aside


def _is_note(paragraph: str) -> bool:
    text = paragraph.strip()
    return text.startswith("[") and text.endswith("]") and "]" not in text[:-1] and not NEXT_DAY.search(text)


def _unlabelled(spoken: Sequence[tuple[Raw, str]], names: Names, is_group: bool) -> list[Said]:
    """A client may put the speaker's name first. That of another member of a group stays."""
    labels = [LABEL.match(text) for _, text in spoken]
    # Where every message has one, they are names even if canon knows neither.
    is_labelled = len(spoken) > 1 and all(labels)
    said = []
    for (message, text), label in zip(spoken, labels, strict=True):
        is_user, name = message["role"] == "user", label[1] if label else message.get("name")
        is_own = isinstance(name, str) and name_key(name) in (names.user if is_user else names.character)
        rest = text[label.end() :] if label else text
        if is_group and not is_user and not is_own and isinstance(name, str):
            said.append(Said(False, tidied(f"{name}: {rest}"), name))
        else:
            said.append(Said(is_user, rest if is_own or is_labelled or name == message.get("name") else text))
    return said
