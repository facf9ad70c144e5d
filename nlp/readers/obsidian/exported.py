"""A vault that Canonry wrote, read back without what it only repeats."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nlp.readers.obsidian.lines import Line
from nlp.readers.obsidian.notes import Note

_AUDIENCE = re.compile(r"# .*\n\n\*(?:(?P<keepers>The keeper's copy: it)|What everyone knows\.|What .* or believes\.)")
_REPEATED = re.compile(r"In (?:… › )?\[\[.*\]\]|    - “.*")
_IN_THE_PROPERTIES = frozenset({"## Names", "## Place", "## Contents"})
_PRIVATE = frozenset({"## Memories", "## Remembered by"})
# Their lines become ties and states.
STRUCTURED = frozenset({"Relationships", "State"})


def as_exported(notes: list[Note]) -> list[Note]:
    """The index only lists the rest. A keeper's copy does not mark a secret alias or place, so all of it is secret."""
    for index in [note for note in notes if note.file.path.name == "Index.md"]:
        if audience := _AUDIENCE.match(index.front.body):
            folder = index.file.name.removesuffix("Index.md")
            notes = [
                replace(note, is_exported=True, secret=bool(audience["keepers"]) or note.secret)
                if note.file.name.startswith(folder)
                else note
                for note in notes
                if note.file is not index.file
            ]
    return notes


def own_lines(lines: Sequence[Line]) -> Iterator[Line]:
    """Without the trail of places and the quotations, and with memories, which are their owners', as secrets."""
    section = ""
    for line in lines:
        section = line.text if line.level else section
        if section in _IN_THE_PROPERTIES or _REPEATED.fullmatch(line.text):
            yield Line(line.number, 0, "", is_gap=True)
        elif line.level and section in _PRIVATE:
            yield replace(line, text=f"{line.text} (secret)")
        else:
            yield line
