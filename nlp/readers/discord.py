"""A channel as DiscordChatExporter writes it in JSON."""

from datetime import UTC, datetime
from typing import Any

import regex
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from nlp.errors import ReadError
from nlp.names import words
from nlp.readers.files import File
from nlp.readers.printable import printable
from nlp.readers.secrecy import is_secret_heading
from nlp.readers.utterances import Utterance, voice_of, written_out
from nlp.readers.values import Document

# Discord's own notices. The exporter writes a type that it has no name for as its number, and of those
# only 20 and 23, a bot's answers to commands, were written by anyone.
_NOTICE = regex.compile(r"recipient(?:add|remove)|call|channel\w+|guild\w+|thread\w+|pollresult|(?!(?:0|19|20|23)$)\d+")
# A proxy cannot reply, so it quotes the message that it answers. Those words are not its own.
_PROXIED_REPLY = regex.compile(r"\A> \[Reply to\]\(.*(?:\n>.*)*\n?")
_OUT_OF_CHARACTER = regex.compile(r"(?<!\p{L})(?:ooc|out.of.character|off.?topic)(?!\p{L})", regex.I)
_LONGEST_NAME = 100
_MOST_NOTICES = 100


class _Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, defer_build=True)


class _Named(_Shape):
    name: str | None = None
    category: str | None = None


class _Author(_Shape):
    name: str = Field(pattern=r"\S")
    nickname: str | None = None
    discriminator: str | None = None
    is_bot: bool | None = None
    roles: list[_Named] | None = None

    @property
    def is_webhook(self) -> bool:
        """People have lost their four digits too, but a bot that is an account still has them."""
        return bool(self.is_bot) and not (self.discriminator or "1").strip("0")


class _Field(_Shape):
    name: str | None = None
    value: str | None = None


class _Embed(_Shape):
    title: str | None = None
    description: str | None = None
    fields: list[_Field] | None = None

    @property
    def lines(self) -> list[str | None]:
        pairs = (" ".join(filter(None, (each.name, each.value))) for each in self.fields or ())
        return [self.title, self.description, *pairs]


class _Reference(_Shape):
    message_id: str | None = None


class _Forwarded(_Shape):
    content: str | None = None


class _Message(_Shape):
    id: str | None = None
    type: str | None = None
    timestamp: datetime | None = None
    content: str | None
    author: _Author
    embeds: list[_Embed] | None = None
    reference: _Reference | None = None
    forwarded_message: _Forwarded | None = None

    @property
    def sent(self) -> datetime | None:
        at = self.timestamp
        return at and (at if at.tzinfo else at.replace(tzinfo=UTC))


class _Export(_Shape):
    guild: _Named | None = None
    channel: _Named
    messages: list[Any]


def recognises(file: File) -> bool:
    if b'"guild"' not in file.data or b'"messages"' not in file.data:
        return False
    try:
        return isinstance(file.json, dict) and file.json.keys() >= {"guild", "channel", "messages"}
    except ReadError:
        return False


def read(file: File) -> Document:
    try:
        export = _Export.model_validate(file.json)
    except ValidationError as error:
        raise ReadError(f"{file.name} is not as DiscordChatExporter writes it: {_fault(error)}.") from None
    messages, notices = [], []
    for number, raw in enumerate(export.messages, 1):
        try:
            messages.append((number, _Message.model_validate(raw)))
        except ValidationError as error:
            notices.append(f"{file.name}, message {number}: left out, because {_fault(error)}.")
    if all(message.sent for _, message in messages):
        # The exporter can be told to put the newest first.
        messages.sort(key=lambda each: each[1].sent or 0)
    numbers = {message.id: number for number, message in messages if message.id}
    channel, labels = _line(export.channel.name), [export.channel.name or "", export.channel.category or ""]
    is_story = not any(map(_OUT_OF_CHARACTER.search, labels))
    passages, speakers = written_out(
        utterance
        for number, message in messages
        if not _NOTICE.fullmatch("".join(words(message.type or "")))
        for utterance in _utterances(number, message, numbers)
    )
    if not passages:
        raise ReadError(
            f"{notices[0]} No other message has text." if notices else f"{file.name} has no messages with text."
        )
    if len(notices) > _MOST_NOTICES:
        notices[_MOST_NOTICES:] = [f"{file.name} has {len(notices) - _MOST_NOTICES:,} more such messages."]
    title = f"{_line(export.guild.name if export.guild else None)} #{channel}".strip()
    return Document(
        title=title if channel else file.path.stem,
        passages=passages,
        format="discord",
        things=speakers if is_story else (),
        is_extracted=is_story,
        secret=any(map(is_secret_heading, labels)) or None,
        # The file also has account ids, roles, reactions and links to attachments.
        withholds=True,
        notices=tuple(notices),
    )


def _utterances(number: int, message: _Message, numbers: dict[str, int]) -> list[Utterance]:
    author, sent = message.author, message.sent
    # All of a webhook's personas share one id, and the exporter gives them all the nickname of the first.
    speaker = _line(author.name if author.is_webhook else (author.nickname or "").strip() or author.name)
    voice = voice_of(speaker, *(role.name or "" for role in author.roles or ()))
    voice = "SYSTEM" if author.is_bot and not author.is_webhook else "GM" if voice == "GM" else "PLAYER"
    answered = numbers.get(message.reference.message_id or "") if message.reference else None
    locator = f"message {number}" + (f", {sent:%Y-%m-%d %H:%M}" if sent else "")
    locator += f", in reply to {answered}" if answered else ""
    own = _PROXIED_REPLY.sub("", printable(message.content)) if author.is_webhook else printable(message.content)
    # A person's embeds are previews of links. A bot's are its answer, such as a roll.
    attached = [line for embed in message.embeds or () if voice == "SYSTEM" for line in embed.lines]
    attached += [message.forwarded_message.content] if message.forwarded_message else []
    return [
        Utterance(speaker, own, locator, sent, voice, is_persona=author.is_webhook),
        Utterance(speaker, printable("\n".join(filter(None, attached))), locator, sent, voice, is_story=False),
    ]


def _line(name: str | None) -> str:
    return " ".join(printable(name).split())[:_LONGEST_NAME]


def _fault(error: ValidationError) -> str:
    first = error.errors()[0]
    place = f"its {'.'.join(map(str, first['loc']))}" if first["loc"] else "it"
    if first["type"].startswith("datetime"):
        return f"{place} is not a time such as 2024-03-01T19:02:11+01:00"
    return f"{place} is {'missing' if first['type'] == 'missing' else 'empty or of the wrong type'}"
