"""All the notes of an import, and what each one's document depends on."""

import hashlib
from collections.abc import Sequence

from nlp.readers.files import File
from nlp.readers.obsidian.exported import as_exported
from nlp.readers.obsidian.fields import front_fields
from nlp.readers.obsidian.kinds import is_template
from nlp.readers.obsidian.links import Links
from nlp.readers.obsidian.mechanics import is_extracted
from nlp.readers.obsidian.notes import Note, read_note
from nlp.readers.obsidian.pictures import files_named
from nlp.readers.obsidian.placeholders import find_placeholders
from nlp.readers.obsidian.places import Places
from nlp.readers.obsidian.sides import plain_names_in
from nlp.readers.obsidian.syntax import links_in
from nlp.readers.rules import Rules


class Vault:
    def __init__(self, files: Sequence[File], others: Sequence[File], rules: Rules) -> None:
        self.rules = rules
        notes = [read_note(file, rules) for file in files if not rules.ignores(file)]
        # A rule can say that a folder called Templates holds lore after all. A note given alone is meant.
        templates = {note for note in notes if is_template(note.file) and not rules.of_folder(note.file)}
        templates = templates if len(notes) > 1 else set()
        self.notes = as_exported([note for note in notes if note not in templates and note.treatment != "IGNORE"])
        self.links = Links(self.notes, [file for file in others if not rules.ignores(file)])
        self.fields = {note: front_fields(note, self.links, rules) for note in self.notes}
        self.places = Places(self.fields)
        self.placeholders = {} if rules.keeps_placeholders else find_placeholders(self.notes, list(templates))
        self._has_others = bool(others)

    def digest(self, note: Note) -> str:
        if note.error:
            return note.file.digest
        decisive: list[object] = [note.file.digest, note.treatment, note.words, note.secret, is_extracted(note)]
        decisive.append(note.is_exported)
        decisive += [self.rules.bearing_on(note.file.text), sorted(self.placeholders.get(note, ()))]
        if self._has_others:
            texts = (note.front.body, *(value for each in note.front.properties for value in each.values))
            named = (file for text in texts for file in files_named(text, note.file, self.links))
            decisive += [(file.name, file.digest, self.rules.is_secret(file)) for file in named]
        if note.kind:
            decisive += [note.ref, self._surroundings(note)]
        return hashlib.sha256(repr(decisive).encode(errors="backslashreplace")).hexdigest()

    def _surroundings(self, note: Note) -> list[object]:
        """What its links lead to, and how those places lie to each other and to it."""
        fields = self.fields[note]
        linked = [field.target for field in fields if field.meaning]
        targets = dict.fromkeys(
            (*(link.target for link in links_in(note.front.body)), *plain_names_in(note.front.body))
        )
        linked += [self.links.note(target, note.file) for target in targets]
        found: list[object] = [each and (each.ref, each.kind, each.secret) for each in linked]
        others = [each for each in dict.fromkeys(linked) if each and each.kind]
        among = {note, *others}
        found += [sorted(above.file.name for above in self.places.above(each) & among) for each in (note, *others)]
        return [*found, [each.file.name for each in self.places.by_size(others)]]
