"""What the readers of transcripts share: whose voice a message is, and its passages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

import regex

from nlp.names import is_deixis, is_malformed, is_voice, name_key
from nlp.readers.passages import Block, Passage, gather
from nlp.readers.values import Cite, Thing

Voice = Literal["GM", "PLAYER", "SYSTEM"]

# Both are under what automatic acceptance takes: players go by their own names, and webhooks have other uses.
_PERSONA_CONFIDENCE, _SPEAKER_CONFIDENCE = 0.45, 0.3
_SEVERAL = regex.compile(r"all|both|everyone|ooc|.*(?: and |[&,/]).*", regex.I)
_GM = regex.compile(r"[gd]m|(?:game|dungeon) ?master|narrator|narration|storyteller|referee|keeper of arcane lore")
_SYSTEM = regex.compile(r"system|server|bot|dice(?: ?(?:bot|roller))?|avrae")
_TAG = regex.compile(r"[(\[|/]|\s-\s")
_SPOILER = regex.compile(r"\|\|(.+?)\|\|", regex.S)
_NO_STORY = regex.compile(
    r"\(\((?:(?!\)\)).)*+(?:\)\))?|[(\[{]\s*OOC\b[^)\]}]*+.?|(?:[(\[]OOC[)\]]|OOC\b|//|[!/]\p{L}).*",
    regex.I | regex.S,
)


@dataclass(frozen=True)
class Utterance:
    speaker: str | None
    text: str
    locator: str
    said_at: datetime | None = None
    voice: Voice | None = None
    secret: bool = False
    is_story: bool = True
    # The speaker is a part that somebody plays, and not the one who plays it.
    is_persona: bool = False


def voice_of(*names: str) -> Voice | None:
    """What a speaker's name, a tag in it as in "Matt (GM)", or one of their roles says that they are."""
    keys = [name_key(part) for name in names for part in _TAG.split(name)]
    return "GM" if any(map(_GM.fullmatch, keys)) else "SYSTEM" if keys and _SYSTEM.fullmatch(keys[0]) else None


def written_out(utterances: Iterable[Utterance]) -> tuple[tuple[Passage, ...], tuple[Thing, ...]]:
    """The passages, and the speakers as doubtful characters, which a keeper accepts or rejects once."""
    passages: list[Passage] = []
    speakers: dict[str, Thing] = {}
    for utterance in utterances:
        name = utterance.speaker or ""
        for passage in _passages(utterance):
            if not passage.secret and name_key(name) not in speakers and _may_be_a_character(name, utterance):
                confidence = _PERSONA_CONFIDENCE if utterance.is_persona else _SPEAKER_CONFIDENCE
                cite = Cite(len(passages), passage.text)
                speakers[name_key(name)] = Thing(name, "CHARACTER", cite, is_kind_a_guess=True, confidence=confidence)
            passages.append(passage)
    return tuple(passages), tuple(speakers.values())


def _may_be_a_character(name: str, utterance: Utterance) -> bool:
    """The GM under their own name is listed too, or extraction would be sure of one who talks so much."""
    if is_malformed(name) or is_voice(name) or is_deixis(name) or voice_of(name) or _SEVERAL.fullmatch(name):
        return False
    return utterance.voice != "SYSTEM"


def _passages(utterance: Utterance) -> Iterator[Passage]:
    """A message with a spoiler is kept twice: without it, and whole for the GM."""
    text = utterance.text.strip()
    if not utterance.secret and _SPOILER.search(text):
        if any(map(str.isalnum, _SPOILER.sub("", text))):
            # Half a sentence may say the opposite of the whole, so only the whole is searched for facts.
            rest = [each for each in regex.split(r"(?<=[.!?…\n])", _SPOILER.sub("\0", text)) if "\0" in each]
            is_whole = not any(character.isalnum() for each in rest for character in each)
            shown = replace(utterance, is_story=utterance.is_story and is_whole)
            yield from _pieces(shown, _SPOILER.sub("[…]", text))
        utterance = replace(utterance, secret=True)
    yield from _pieces(utterance, _SPOILER.sub(r"\1", text))


def _pieces(utterance: Utterance, text: str) -> Iterator[Passage]:
    is_prose = utterance.is_story and utterance.voice != "SYSTEM" and not _NO_STORY.fullmatch(text)
    for piece in gather(text, [Block(0, len(text))], "", is_markdown=False):
        yield Passage(
            f"{utterance.speaker}: {piece.text}" if utterance.speaker else piece.text,
            utterance.locator,
            is_prose=is_prose,
            secret=utterance.secret,
            speaker=utterance.speaker,
            said_at=utterance.said_at,
            voice=utterance.voice,
        )
