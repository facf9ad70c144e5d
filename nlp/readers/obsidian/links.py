"""Which file a link leads to."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from nlp.readers.document import MARKDOWN_SUFFIXES
from nlp.readers.files import File
from nlp.readers.obsidian.notes import Note
from nlp.readers.values import Kind

PICTURE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg"})


class Links:
    def __init__(self, notes: Sequence[Note], others: Sequence[File]) -> None:
        self._notes: defaultdict[str, list[Note]] = defaultdict(list)
        self._aliases: defaultdict[str, list[Note]] = defaultdict(list)
        self._pictures: defaultdict[str, list[File]] = defaultdict(list)
        for note in notes:
            self._notes[_parts(note.file.name)[-1]].append(note)
            for alias in {_folded(alias) for alias in note.aliases}:
                self._aliases[alias].append(note)
        for file in others:
            if file.suffix in PICTURE_SUFFIXES:
                self._pictures[_parts(file.name)[-1]].append(file)

    def note(self, target: str, here: File, expected: Kind | None = None) -> Note | None:
        """By its path; failing that by its file's name; failing that by an alias that only one note has."""
        if not target:
            return None
        found = self._notes.get(_parts(target)[-1])
        if not found:
            known_as = self._aliases.get(_folded(target), [])
            return known_as[0] if len(known_as) == 1 else None
        if len(found) == 1:
            return found[0]
        return min(found, key=lambda note: _distance(target, here, note.file, note.kind == expected is not None))

    def picture(self, target: str, here: File) -> File | None:
        found = self._pictures.get(_parts(target)[-1], [])
        return min(found, key=lambda file: _distance(target, here, file, False), default=None)


def _distance(target: str, here: File, file: File, is_expected: bool) -> tuple[object, ...]:
    """A stale path still ends as the true one does. A bare name means the nearest."""
    wanted, parts, own = _parts(target), _parts(file.name), _parts(here.name)
    relative = _parts(posixpath.normpath(posixpath.join(posixpath.dirname(here.name), target)))
    is_path = len(wanted) > 1
    return (
        not (is_path and parts in (wanted, relative)),
        -_shared(wanted[::-1], parts[::-1]),
        not is_expected,
        -len(set(wanted) & set(parts)),
        file is here,
        parts != relative,
        parts != wanted,
        -_shared(own[:-1], parts[:-1]),
        len(parts),
        file.name,
    )


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))


def _folded(name: str) -> str:
    """macOS spells an accent in a file's name as two characters."""
    return unicodedata.normalize("NFC", name).casefold().strip()


@lru_cache(maxsize=65_536)
def _parts(path: str) -> tuple[str, ...]:
    stem, suffix = posixpath.splitext(folded := _folded(path).replace("\\", "/"))
    return tuple((stem if suffix in MARKDOWN_SUFFIXES else folded).lstrip("/").split("/"))
