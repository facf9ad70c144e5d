"""Markdown notes, alone or as an Obsidian vault: a note of a known kind is an entity, and any other is prose."""

import re
from collections.abc import Sequence
from functools import partial

from nlp.readers.document import MARKDOWN_SUFFIXES
from nlp.readers.files import File
from nlp.readers.rules import Rules
from nlp.readers.values import Entry

_FRONT_MATTER = re.compile(rb"(?:\xef\xbb\xbf)?---[ \t]*\r?\n[\w -]{1,40}:\s.*?\n---[ \t]*\r?\n", re.S)
_MARKUP = re.compile(rb"^(?:\xef\xbb\xbf)?(?:#{1,6} \S.*\r?\n\r?\n|> ?\[![\w|-]+\])", re.M)
_OPENING = 4000


def recognises(file: File) -> bool:
    """Also Markdown that was saved as text, since as plain text its GM's notes would be anyone's."""
    if file.suffix in MARKDOWN_SUFFIXES:
        return True
    opening = file.data[:_OPENING]
    is_marked_up = _FRONT_MATTER.match(opening) is not None or len(_MARKUP.findall(opening)) > 1
    return file.suffix in ("", ".txt", ".text") and is_marked_up


def entries(files: Sequence[File], others: Sequence[File], rules: Rules) -> list[Entry]:
    from nlp.readers.obsidian.reading import read
    from nlp.readers.obsidian.vault import Vault

    vault = Vault(files, others, rules)
    return [Entry(note.file, vault.digest(note), partial(read, note, vault)) for note in vault.notes]
