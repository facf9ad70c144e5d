"""What was said at a game, from a transcript in any format or from typed notes."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto

import regex

from nlp.errors import ReadError
from nlp.names import is_proper_name, name_key
from nlp.readers import discord, transcripts
from nlp.readers.files import File
from nlp.readers.printable import printable
from nlp.readers.recognising import sort_out
from nlp.readers.rules import Rules
from nlp.readers.secrecy import is_secret_heading
from nlp.readers.transcripts import crd3
from nlp.readers.transcripts.lines import read_line
from nlp.readers.transcripts.turns import Turns, heads_secrets
from nlp.readers.utterances import Voice, voice_of, written_out
from nlp.readers.values import Document

_SCENE = regex.compile(
    r"(?:/scene\b|#{1,6}\s|-{3,}|scene(?: \d+)?(?=\s*(?:[:.–—-]|$)))[\s:.–—-]*+(?P<title>.*?)[\s#=-]*+", regex.I
)
_ASIDE = regex.compile(
    r"(?:/(?:note|w|whisper|gm)\b|note:)\s*+(?P<text>.*)|(?P<text>(?:!(?!\p{L})|this is important\b|important:).*)",
    regex.I,
)
_IMPORTANT = regex.compile(r"!|(?:this is |that was )?important\b", regex.I)
_NAMING = regex.compile(
    r"(?:new )?(?P<kind>npc|character|place|location|faction|item)(?: name)?: *(?P<name>.+)", regex.I
)
_KINDS = {"npc": "CHARACTER", "place": "LOCATION"}
_DESCRIBED = regex.compile(r", |; | [–—-] ")
_NOTES = frozenset({"", ".txt", ".text", ".md", ".markdown", ".log"})


class Sort(Enum):
    SPEECH = auto()
    # The file itself marks it as out of character.
    TABLE_TALK = auto()
    # For the GM alone.
    ASIDE = auto()
    SCENE = auto()


@dataclass(frozen=True)
class Said:
    text: str
    sort: Sort = Sort.SPEECH
    speaker: str | None = None
    voice: Voice | None = None
    at: datetime | None = None


@dataclass(frozen=True)
class Record:
    title: str
    said: list[Said]
    notices: tuple[str, ...] = ()


def read_record(file: File, speakers: Collection[str]) -> Record:
    """Text that is no transcript is read as notes. `speakers` are the keys of the names that are expected."""
    if crd3.recognises(file):
        document = Document(file.path.stem, written_out(crd3.utterances(file))[0])
    elif discord.recognises(file):
        document = discord.read(file)
    elif file.suffix in _NOTES and transcripts.recognises(file):
        document = transcripts.read(file)
    elif file.suffix in _NOTES:
        if transcripts.has_markup(file.text):
            raise ReadError(f"{file.name} has front matter, comments or callouts, which may hide secrets. Remove them.")
        return Record(file.path.stem, read_notes(file.text, speakers))
    else:
        document = _chat(file)
    return Record(document.title, list(_said_in(document)), document.notices)


def read_notes(text: str, speakers: Collection[str]) -> list[Said]:
    """Each line stands alone, but that a heading such as "GM notes" hides all up to the next scene."""
    said, is_hidden = [], False
    for raw in filter(None, map(str.strip, printable(text).split("\n"))):
        if heading := _SCENE.fullmatch(raw):
            is_hidden = is_secret_heading(heading["title"])
            said += [] if is_hidden else [Said(heading["title"], Sort.SCENE)]
        elif heads_secrets(read_line(1, raw)) and not _ASIDE.fullmatch(raw):
            is_hidden = True
        elif is_hidden or _NAMING.fullmatch(raw):
            said.append(Said(raw, Sort.ASIDE))
        elif aside := _ASIDE.fullmatch(raw):
            said += [Said(aside["text"], Sort.ASIDE)] if aside["text"] else []
        else:
            said += _note(raw, speakers)
    return said


def is_emphasis(aside: str) -> bool:
    return _IMPORTANT.match(aside) is not None


def named_by(aside: str) -> tuple[str, str] | None:
    """The kind and the name in "NPC name: Varys, a spymaster"."""
    found = _NAMING.fullmatch(aside.lstrip("! "))
    if found is None:
        return None
    name = _DESCRIBED.split(found["name"], 1)[0]
    return _KINDS.get(found["kind"].lower(), found["kind"].upper()), name.strip(" .")


def _note(raw: str, speakers: Collection[str]) -> Iterator[Said]:
    line = read_line(1, raw)
    name = line.speaker
    if line.is_heading or (name and not (name_key(name) in speakers or voice_of(name) or is_proper_name(name))):
        line = replace(line, speaker=None, text=raw, is_heading=False)
    turns = (replace(each, is_story=each.is_story or not each.speaker) for each in Turns("The notes", [line]))
    yield from _said_in(Document("", written_out(turns)[0]))


def _chat(file: File) -> Document:
    for entry in sort_out([file], Rules(), is_folder=False).entries:
        for document in [entry.read()]:
            if any(each.speaker for each in document.passages):
                return document
    raise ReadError(f"{file.name} is no transcript: nobody speaks in it.")


def _said_in(document: Document) -> Iterator[Said]:
    for each in document.passages:
        text = each.text.removeprefix(f"{each.speaker}: ")
        if each.secret or document.secret:
            yield Said(each.text, Sort.ASIDE)
        elif not each.speaker and not each.is_prose and (heading := _SCENE.fullmatch(text)):
            yield Said(heading["title"], Sort.SCENE)
        else:
            sort = Sort.SPEECH if each.is_prose else Sort.TABLE_TALK
            yield Said(text, sort, each.speaker, each.voice, each.said_at)
