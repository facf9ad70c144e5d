"""A transcript's lines, gathered into what each speaker said."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from nlp.names import name_key
from nlp.readers.secrecy import is_secret_heading
from nlp.readers.transcripts.lines import Line
from nlp.readers.transcripts.stamps import Clock, has_date
from nlp.readers.utterances import Utterance, Voice, voice_of

_PERSONA = regex.compile(r"\bas (\p{Lu}[^,]*)")
# "To Mira" alone is a stage direction: everyone hears it.
_PRIVATE = regex.compile(
    r"\b(?:whisper(?:s|ed|ing)? to|^whisper$|privately|(?:in )?private|secret(?:ly)?|hidden|to (?:the )?[gd]m)\b",
    regex.I,
)
_WHISPER = regex.compile(r"\((?:To|From) [^()]+\):")
_WHISPER_COMMAND = regex.compile(r"/(?:w|whisper|gm|gmroll|gr|msg)\s", regex.I)
_OUT_OF_CHARACTER = regex.compile(r"\b(?:ooc|out of character)\b", regex.I)
_LONGEST_HEADING = 60


class Turns:
    def __init__(self, file_name: str, lines: Sequence[Line]) -> None:
        self.notices: dict[str, str] = {}
        self._file_name = file_name
        self._clock = Clock(line.stamp for line in lines if line.stamp)
        speakers = {name_key(line.speaker) for line in lines if line.speaker}
        # "GM: Matt", above what anyone says, tells who runs the game.
        credits = [line for line in lines[:10] if voice_of(line.speaker or "") == "GM" and _names(line) <= speakers]
        self._keepers = {key for line in credits for key in _names(line)}
        self._keepers |= {name_key(line.speaker) for line in lines if line.speaker and voice_of(line.aside) == "GM"}
        self._lines = [Line(each.number, each.whole, each.whole) if each in credits else each for each in lines]

    def __iter__(self) -> Iterator[Utterance]:
        is_hidden, has_begun = False, False
        for group in self._groups():
            first = group[0]
            if first.stamp:
                self._advance(first, first.stamp)
            if heads_secrets(first):
                is_hidden = True
            elif first.begins_a_section:
                is_hidden = False
            has_begun |= first.speaker is not None
            place = f"line {first.number}" if len(group) == 1 else f"lines {first.number}-{group[-1].number}"
            text = "\n".join(line.text for line in group)
            if first.speaker:
                turn = self._turn(first, first.speaker, text, place)
                yield replace(turn, secret=True) if is_hidden else turn
            elif any(map(str.isalnum, text)) and not (first.stamp and len(group) == 1):
                is_story = has_begun and not (first.is_heading and len(group) == 1)
                yield Utterance(None, text, place, secret=is_hidden or _is_a_secret(first), is_story=is_story)

    def _groups(self) -> list[list[Line]]:
        groups: list[list[Line]] = []
        for line in self._lines:
            if not groups or line.speaker or line.is_heading or heads_secrets(line) or _is_a_secret(line):
                groups.append([])
            groups[-1].append(line)
        return groups

    def _turn(self, line: Line, speaker: str, text: str, place: str) -> Utterance:
        voice: Voice = "GM" if name_key(speaker) in self._keepers else voice_of(speaker) or "PLAYER"
        persona, is_logged_whisper = _PERSONA.search(line.aside), _WHISPER.search(line.whole[:100])
        if is_logged_whisper and line.aside.startswith("To "):
            # The log names only the one who received it.
            return Utterance(None, f"({line.aside}): {text}", place, self._clock.now, secret=True)
        is_private = is_logged_whisper or _PRIVATE.search(line.aside) or _WHISPER_COMMAND.match(text)
        is_direction = line.aside and not (persona or is_logged_whisper or voice_of(line.aside))
        return Utterance(
            speaker=persona[1].strip() if persona else speaker,
            text=f"({line.aside}) {text}" if is_direction and text else text,
            locator=f"{place}, {line.stamp}" if line.stamp and not (has_date(line.stamp) or self._clock.now) else place,
            said_at=self._clock.now,
            voice=voice,
            secret=bool(is_private) or (not voice_of(line.aside) and is_secret_heading(line.aside)),
            is_story=not _OUT_OF_CHARACTER.search(line.aside) and speaker.upper() != "OOC",
            is_persona=persona is not None,
        )

    def _advance(self, line: Line, stamp: str) -> None:
        try:
            self._clock.advance(stamp)
        except ValueError as error:
            notice = f"{self._file_name}, line {line.number}: “{stamp}” {error}. Such times are left out."
            self.notices.setdefault(str(error), notice)


def _names(line: Line) -> set[str]:
    return {name_key(name) for name in line.text.split(",")} if line.text[-1:].isalnum() else {"\0"}


def heads_secrets(line: Line) -> bool:
    """Such as "GM notes" on a line of its own. It hides all up to the next session or date."""
    label = line.whole.rstrip(":*_ ")
    is_bare = ":" not in label and label[-1:] not in ".,!?" and not label[:1].islower()
    is_set_apart = line.is_heading or (is_bare and len(label) <= _LONGEST_HEADING and len(label.split()) <= 4)
    return line.speaker is None and is_set_apart and is_secret_heading(label)


def _is_a_secret(line: Line) -> bool:
    return line.is_field and is_secret_heading(line.whole.rpartition(": ")[0].partition(": ")[0] or line.whole)
