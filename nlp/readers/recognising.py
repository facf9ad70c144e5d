"""Gives each file to the reader that knows its content."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import ModuleType
from typing import NoReturn

from nlp.errors import ReadError
from nlp.readers import discord, epub, foundry, kanka, obsidian, pdf, tables, tavern, transcripts, web, word, zips
from nlp.readers.document import TEXT_SUFFIXES, read_document
from nlp.readers.files import File
from nlp.readers.paperwork import is_paperwork
from nlp.readers.rules import Rules
from nlp.readers.values import Document, Entry

# In bytes. A chat is as long as it is, but a text can be split.
LARGEST_TEXT = 16 * 2**20
LARGEST_JSON = 128 * 2**20

_PACKED = (pdf, epub, word, tavern)
_WRITTEN = (foundry, kanka, discord, web, obsidian, transcripts, tables)
# Their files refer to one another.
_READ_TOGETHER = (tavern, foundry, kanka, obsidian)
_HEADED = (pdf, epub, word, web)
_PLAIN_SUFFIXES = TEXT_SUFFIXES | {"", ".log"}
_JSON_SUFFIXES = frozenset({".json", ".jsonl"})
# A file whose name promises a format and whose content breaks the promise is bad, rather than of no interest.
_PROMISED = {".pdf": "a PDF", ".epub": "an EPUB book", ".docx": "a Word document", ".charx": "a character card"}


@dataclass
class Haul:
    entries: list[Entry] = field(default_factory=list)
    # Pictures, and whatever else no reader took.
    others: list[File] = field(default_factory=list)


def is_archive(file: File) -> bool:
    """Whether it is a zip of files, rather than a document that is a zip."""
    return zips.is_zip(file) and file.suffix not in _PROMISED and not any(each.recognises(file) for each in _PACKED)


def sort_out(files: Sequence[File], rules: Rules, *, is_folder: bool) -> Haul:
    """A folder holds much that is not meant. A file given by itself is, so it gets an entry that says what is wrong."""
    haul, together = Haul(), defaultdict(list)
    for file in files:
        try:
            if is_folder and is_paperwork(file):
                raise ReadError(f"{file.name} is a licence or the like, and not lore. To read it, import it by itself.")
            reader = _reader_of(file)
        except ReadError as error:
            haul.entries.append(Entry(file, file.digest, partial(_fail, error)))
            continue
        if reader in _READ_TOGETHER:
            together[reader].append(file)
        elif reader and reader in _HEADED:
            haul.entries.append(_headed(file, rules, reader.read))
        elif reader:
            haul.entries.append(Entry(file, file.digest, partial(reader.read, file)))
        elif file.suffix in _PLAIN_SUFFIXES or file.suffix in _PROMISED:
            haul.entries.append(_headed(file, rules, _read_unknown))
        else:
            haul.others.append(file)
    for reader, its in together.items():
        haul.entries += reader.entries(its, haul.others, rules)
    if not is_folder and not together.keys() & {obsidian, foundry, kanka}:
        haul.entries += [_headed(file, rules, _read_unknown) for file in haul.others]
        haul.others = []
    order = {file.name: at for at, file in enumerate(files)}
    haul.entries.sort(key=lambda entry: order[entry.file.name])
    return haul


def _headed(file: File, rules: Rules, read: Callable[[File, Callable[[str], bool]], Document]) -> Entry:
    """The user's rules on headings decide which of its sections are secret."""
    headings = [sorted(each.headings) for each in (rules.secret, rules.public)]
    digest = hashlib.sha256(f"{file.digest}{headings}".encode()).hexdigest() if any(headings) else file.digest
    return Entry(file, digest, partial(read, file, rules.hides_heading))


def _reader_of(file: File) -> ModuleType | None:
    is_json = file.suffix in _JSON_SUFFIXES
    if is_json:
        _check_size(file, LARGEST_JSON)
    if reader := next((each for each in _PACKED if each.recognises(file)), None):
        return reader
    if b"\0" in file.data[:8192] and file.suffix not in {*_JSON_SUFFIXES, ".md", ".csv", ".tsv", ".html"}:
        return None
    if file.suffix == ".json":
        _ = file.json
    elif not is_json:
        _check_size(file, LARGEST_TEXT)
    return next((each for each in _WRITTEN if each.recognises(file)), None)


def _check_size(file: File, most: int) -> None:
    if len(file.data) > most:
        raise ReadError(f"{file.name} has {len(file.data) / 2**20:,.0f} MB; the limit is {most // 2**20} MB. Split it.")


def _fail(error: ReadError) -> NoReturn:
    raise error


def _read_unknown(file: File, hides: Callable[[str], bool]) -> Document:
    if file.suffix in _PROMISED:
        raise ReadError(f"{file.name} is not {_PROMISED[file.suffix]}, or is damaged.")
    if file.data.startswith(b"\x89PNG"):
        raise tavern.no_card(file)
    if zips.is_zip(file):
        raise ReadError(f"{file.name} is a zip archive. Import it by itself.")
    if file.suffix in _JSON_SUFFIXES:
        raise ReadError(f"{file.name} is no lorebook, card, chat, Foundry journal, Kanka export or Discord export.")
    return read_document(file.name, file.text, hides)
