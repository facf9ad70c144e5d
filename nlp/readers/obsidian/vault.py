"""All the notes of an import, and what each one's document depends on."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from nlp.readers.files import File
from nlp.readers.obsidian.fields import front_fields
from nlp.readers.obsidian.kinds import is_template
from nlp.readers.obsidian.links import Links
from nlp.readers.obsidian.notes import Note, read_note
from nlp.readers.obsidian.pictures import files_named
from nlp.readers.obsidian.placeholders import find_placeholders
from nlp.readers.obsidian.places import Places
from nlp.readers.obsidian.syntax import links_in
from nlp.readers.rules import Rules

# How the index of a vault that Canonry wrote says whose it is.
_KEEPERS_COPY = "\n*The keeper's copy: it holds every secret."
_EXPORTS = (_KEEPERS_COPY, "\n*What everyone knows.", " knows or believes.")


class Vault:
    def __init__(self, files: Sequence[File], others: Sequence[File], rules: Rules) -> None:
        self.rules = rules
        notes = [read_note(file, rules) for file in files if not rules.ignores(file)]
        # A rule can say that a folder called Templates holds lore after all.
        templates = {note for note in notes if is_template(note.file) and not rules.of_folder(note.file)}
        self.notes = _as_exported([note for note in notes if note not in templates and note.treatment != "IGNORE"])
        self.links = Links(self.notes, [file for file in others if not rules.ignores(file)])
        self.fields = {note: front_fields(note, self.links, rules) for note in self.notes}
        self.places = Places(self.fields)
        self.placeholders = {} if rules.keeps_placeholders else find_placeholders(self.notes, list(templates))
        self._has_others = bool(others)

    def digest(self, note: Note) -> str:
        if note.error:
            return note.file.digest
        decisive: list[object] = [note.file.digest, note.treatment, note.secret]
        decisive += [self.rules.bearing_on(note.file.text), sorted(self.placeholders.get(note, ()))]
        if self._has_others:
            texts = (note.front.body, *(value for each in note.front.properties for value in each.values))
            named = (file for text in texts for file in files_named(text, note.file, self.links))
            decisive += [(file.name, file.digest, self.rules.is_secret(file)) for file in named]
        if note.kind:
            decisive += [note.ref, note.words, self._surroundings(note)]
        return hashlib.sha256(repr(decisive).encode(errors="backslashreplace")).hexdigest()

    def _surroundings(self, note: Note) -> list[object]:
        """What its links lead to, and how those places lie to each other and to it."""
        fields = self.fields[note]
        linked = [field.target for field in fields if field.meaning]
        targets = dict.fromkeys(link.target for link in links_in(note.front.body))
        linked += [self.links.note(target, note.file) for target in targets]
        found: list[object] = [each and (each.ref, each.kind, each.secret) for each in linked]
        others = [each for each in dict.fromkeys(linked) if each and each.kind]
        among = {note, *others}
        found += [sorted(above.file.name for above in self.places.above(each) & among) for each in (note, *others)]
        return [*found, [each.file.name for each in self.places.by_size(others)]]


def _as_exported(notes: list[Note]) -> list[Note]:
    """An export's index only lists the rest. In a keeper's copy, even an open claim can quote a secret source."""
    for index in [note for note in notes if note.file.path.name == "Index.md"]:
        opening = index.front.body[:1000]
        if any(audience in opening for audience in _EXPORTS):
            folder, is_keepers = index.file.name.removesuffix("Index.md"), _KEEPERS_COPY in opening
            notes = [
                replace(note, secret=True) if is_keepers and note.file.name.startswith(folder) else note
                for note in notes
                if note.file is not index.file
            ]
    return notes
