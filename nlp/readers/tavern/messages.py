"""The lines of a chat file, as the messages that are in force."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

import regex

from nlp.errors import ReadError
from nlp.readers.files import File, parse_json
from nlp.readers.tavern.macros import LONGEST_NAME, spoken, tidy
from nlp.readers.tavern.native import is_on

_HEADER = ("chat_metadata", "user_name", "character_name")
_OPENING = regex.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\{[^\n]*?|\[\s*\{(?s:.*?))"(?:chat_metadata|user_name|mes)"\s*:')
_REASONING = regex.compile(r"\A<(think|thinking|reasoning)>.*?(?:</\1>|\Z)", regex.I | regex.S)
_AT_SIGN = regex.compile(r"(\d{4})-(\d\d?)-(\d\d?) ?@(\d\d?)h ?(\d\d?)m ?(\d\d?)s(?: ?(\d{1,3})ms)?")
_ENGLISH = regex.compile(r"\p{L}+\.? \d\d?, \d{4},? \d\d?:\d\d?(?::\d\d)?\s?(?:[ap]m)?", regex.I)


@dataclass(frozen=True)
class Message:
    # As SillyTavern shows it, from 0.
    number: int
    speaker: str
    text: str
    voice: Literal["GM", "PLAYER", "SYSTEM"]
    said_at: datetime | None
    # The user's note to themselves, which no character hears.
    is_comment: bool

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for a message and its copy in a branch."""
        return self.speaker, self.text, self.said_at or self.number


@dataclass(frozen=True)
class Chat:
    messages: list[Message]
    # The name of the chat that it branched from.
    parent: str | None
    notices: list[str]


def is_chat(file: File) -> bool:
    if file.suffix == ".jsonl" and regex.search(rb'"(?:mes|chat_metadata)"\s*:', file.data):
        return True
    return bool(_OPENING.match(file.data[:20_000])) and b'"is_user"' in file.data and b'"mes"' in file.data


def read_chat(file: File) -> Chat:
    header: Mapping[str, Any] = {}
    messages, undated, number = [], [], 0
    for place, raw in _records(file):
        if isinstance(raw, Mapping) and "mes" not in raw and not raw.keys().isdisjoint(_HEADER):
            header = header or raw
            continue
        if message := _message(place, number, raw, header):
            messages.append(message)
            if raw.get("send_date") and not message.said_at:
                undated.append(f"{place}: {str(raw['send_date'])[:60]!r} is not a date that SillyTavern writes")
        number += 1
    if not messages:
        raise ReadError(f"{file.name} is a chat with no messages.")
    metadata = header.get("chat_metadata")
    parent = metadata.get("main_chat") if isinstance(metadata, Mapping) else None
    notices = [f"{first}. Messages left without a time: {len(undated):,}." for first in undated[:1]]
    return Chat(messages, str(parent) if parent else None, notices)


def _records(file: File) -> Iterator[tuple[str, Any]]:
    if file.text.lstrip().startswith("["):
        yield from ((f"{file.name}, item {at}", raw) for at, raw in enumerate(file.json, 1))
        return
    for at, line in enumerate(file.text.split("\n"), 1):
        if line.strip():
            yield (place := f"{file.name}, line {at}"), _parsed(place, line)


def _parsed(place: str, line: str) -> Any:
    try:
        return parse_json(f"{place},", line)
    except ReadError as error:
        # The parser saw only this line, and calls it the first.
        raise ReadError(str(error).replace(" at line 1 column ", " at column ")) from None


def _message(place: str, number: int, raw: Any, header: Mapping[str, Any]) -> Message | None:
    """`is_system` is no reason to leave one out: it also marks what the user hid from the model."""
    text = _in_force(raw) if isinstance(raw, Mapping) else None
    if not isinstance(text, str):
        raise ReadError(f"{place}, is not a message: it has no text under `mes`.")
    extra = raw["extra"] if isinstance(raw.get("extra"), Mapping) else {}
    kind, is_user = extra.get("type"), is_on(raw.get("is_user"))
    # SillyTavern's own help, welcomes and reports of tool calls.
    if is_on(raw.get("is_system")) and (kind not in (None, "", "narrator", "comment") or extra.get("tool_invocations")):
        return None
    fallback = header.get("user_name" if is_user else "character_name")
    name = raw.get("name") or (fallback if fallback != "unused" else None) or "Unknown speaker"
    speaker = " ".join(tidy(str(name)).split())[:LONGEST_NAME] or "Unknown speaker"
    is_written = is_user or kind == "comment"
    voice: Literal["GM", "PLAYER", "SYSTEM"] = "GM" if kind == "narrator" else "PLAYER" if is_written else "SYSTEM"
    # A greeting is stored as its card has it, macros and all.
    text = _REASONING.sub("", spoken(text, speaker)).strip() if voice == "SYSTEM" else spoken(text)
    return Message(number, speaker, text, voice, sent_at(raw.get("send_date")), kind == "comment") if text else None


def _in_force(raw: Mapping[str, Any]) -> Any:
    text, swipes, chosen = raw.get("mes"), raw.get("swipes"), raw.get("swipe_id", 0)
    if text is None and isinstance(swipes, list) and isinstance(chosen, int) and 0 <= chosen < len(swipes):
        text = swipes[chosen]
    # Chub's exports wrap it.
    return text.get("message") if isinstance(text, Mapping) else text


def sent_at(value: object) -> datetime | None:
    """A time with no zone is taken as UTC, since the file does not say where it was written."""
    from dateutil import parser

    text = str(value).strip()
    try:
        if regex.fullmatch(r"\d{9,14}(?:\.\d+)?", text):
            number = float(text)
            # Milliseconds. As those, the seconds that some converters write would all fall before 1974.
            return datetime.fromtimestamp(number / 1000 if number > 1e11 else number, UTC)
        if found := _AT_SIGN.fullmatch(text):
            year, month, day, hour, minute, second, milliseconds = (int(part or 0) for part in found.groups())
            return datetime(year, month, day, hour, minute, second, milliseconds * 1000, UTC)
        moment = parser.parse(text) if _ENGLISH.fullmatch(text) else datetime.fromisoformat(text)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError, OSError):
        return None
