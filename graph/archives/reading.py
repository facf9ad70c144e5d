"""Opens an archive, and refuses it with the cause unless it is whole and this release can read it."""

import hashlib
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from cypher.statements import migration_files
from graph.archives import tables
from graph.archives.files import explained
from graph.archives.format import (
    FORMAT,
    HEADER,
    LIBRARY_FOLDER,
    MANIFEST,
    Header,
    Manifest,
    begins_as_archive,
    member,
    universe_folder,
)
from graph.archives.rows import decode, fault_in
from graph.archives.tables import Table
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from graph.store.database import Row
from graph.store.migrations import data_migrations_after
from nlp.progress import Progress

P = TypeVar("P", bound=BaseModel)

_LONGEST_LINE = 128 * 2**20
# What loading relies on, and so what no migration may reshape.
_LASTING = frozenset({"uid", "review", "reviews", "number", "serial", "since", "until", *tables.LIBRARY_REFERENCES})
_CHUNK = 2**20
# How zipfile fails on a changed byte: it may be in a name, an offset, or the flags for compression and encryption.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, RuntimeError)


class Archive:
    def __init__(self, name: str, archive: zipfile.ZipFile) -> None:
        self.name, self._archive = name, archive
        self.header = self._header()
        self.manifest = self._part(MANIFEST, Manifest)
        if self.manifest.universes > len(self.manifest.files):
            raise self.damaged("it lists more universes than it holds")
        self.folders = [universe_folder(number + 1) for number in range(self.manifest.universes)]
        # What its rows have to go through before they are as today's classes declare.
        self.lifts = data_migrations_after(self.header.migration)

    def damaged(self, cause: str) -> RefusedError:
        return _refusal(self.name, f"is damaged: {cause}")

    def count(self, folder: str, *counted: Table) -> int:
        entries = (self.manifest.files.get(member(folder, table)) for table in counted)
        return sum(entry.rows for entry in entries if entry)

    def universe(self, folder: str) -> Row:
        rows = list(self.rows(folder, tables.UNIVERSE))
        if len(rows) != 1 or not isinstance(head := rows[0].get("head"), int) or head < 0:
            raise self.damaged(f"{folder} does not hold one universe")
        if not (isinstance(rows[0].get("uid"), str) and isinstance(rows[0].get("name"), str)):
            raise self.damaged(f"the universe in {folder} lacks an id or a name")
        return rows[0]

    def rows(self, folder: str, table: Table) -> Iterator[Row]:
        """Valid ones only. Those that have yet to be lifted can be validated in full only afterwards."""
        name = member(folder, table)
        if name not in self.manifest.files:
            return
        is_current = folder == LIBRARY_FOLDER or not self.lifts
        with self._reading(name), self._archive.open(name) as file:
            for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 1):
                try:
                    row = decode(line)
                except (ValueError, OverflowError) as error:
                    raise self.damaged(f"line {number} of {name} cannot be read: {error}") from None
                if (declared := table.class_of(row)) is None:
                    kind = quoted(str(row.get("kind")))
                    raise _refusal(self.name, f"has a kind of record, {kind}, that this Canonry lacks. Upgrade")
                if fault := fault_in(declared, row, None if is_current else _LASTING):
                    raise self.damaged(f"line {number} of {name} is not valid, since {fault}")
                yield row

    def check(self, progress: Progress) -> None:
        files = self.manifest.files
        if odd := set(self._archive.namelist()) ^ {HEADER, MANIFEST, *files}:
            raise self.damaged(f"{quoted(min(odd))} is {'missing' if min(odd) in files else 'not in its manifest'}")
        known = {member(folder, table) for folder in self.folders for table in (tables.UNIVERSE, *tables.CONTENTS)}
        if unknown := files.keys() - known - {member(LIBRARY_FOLDER, table) for table in tables.LIBRARY}:
            raise _refusal(self.name, f"holds {quoted(min(unknown))}, which this Canonry cannot read. Upgrade")
        done, total = 0, sum(entry.rows for entry in files.values())
        for name, entry in files.items():
            digest, lines = hashlib.sha256(), 0
            with self._reading(name), self._archive.open(name) as file:
                while chunk := file.read(_CHUNK):
                    digest.update(chunk)
                    lines += chunk.count(b"\n")
                    if len(chunk) == _CHUNK:
                        progress("Checking the archive", done + lines, total)
            done += lines
            if (digest.hexdigest(), lines) != (entry.sha256, entry.rows):
                raise self.damaged(f"{name} does not match its checksum")

    def _header(self) -> Header:
        # A later format may change all of the header but this.
        with self._reading(HEADER):
            fields = from_json(self._bytes(HEADER))
        if isinstance(fields, dict) and isinstance(version := fields.get("format"), int) and version > FORMAT:
            raise _refusal(self.name, f"has format {version}, from a newer Canonry; this one reads {FORMAT}. Upgrade")
        header, newest = self._part(HEADER, Header), migration_files()[-1].version
        if header.migration > newest:
            cause = f"is from a newer Canonry, at migration {header.migration}; this one is at {newest}. Upgrade"
            raise _refusal(self.name, cause)
        return header

    def _part(self, name: str, shape: type[P]) -> P:
        try:
            return shape.model_validate_json(self._bytes(name))
        except ValidationError:
            raise self.damaged(f"{name} is not valid") from None

    def _bytes(self, name: str) -> bytes:
        if name not in self._archive.namelist():
            raise self.damaged(f"{name} is missing")
        with self._reading(name), self._archive.open(name) as file:
            return file.read(_LONGEST_LINE)

    @contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except _UNREADABLE:
            raise self.damaged(f"{name} cannot be unpacked") from None


@contextmanager
def open_archive(path: Path, progress: Progress) -> Iterator[Archive]:
    with explained(path, "read"):
        if path.exists() and not path.is_file():
            raise _refusal(path.name, "is not a file")
        is_ours, file = begins_as_archive(path), path.open("rb")
    with file:
        try:
            zipped = zipfile.ZipFile(file)
        except _UNREADABLE:
            zipped = None
        if not (is_ours or (zipped and HEADER in zipped.namelist())):
            raise _refusal(path.name, "is not a Canonry archive")
        if zipped is None:
            raise _refusal(path.name, "is truncated or damaged: its end is missing")
        archive = Archive(path.name, zipped)
        archive.check(progress)
        yield archive


def _refusal(name: str, cause: str) -> RefusedError:
    return refusal(ErrorCode.INVALID, f"{quoted(name)} {cause}.", "file")
