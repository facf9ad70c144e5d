"""Format 1: a ZIP file of a header, tables in JSON Lines, and their checksums. `docs/archives.md` describes it."""

import hashlib
import zipfile
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import IO

from pydantic import BaseModel, ConfigDict, Field

from graph.archives.rows import encode
from graph.archives.tables import Table
from graph.errors import ErrorCode, quoted, refusal
from graph.store.database import Row

FORMAT = 1
HEADER, MANIFEST = "canonry.json", "manifest.json"
LIBRARY_FOLDER = "library"


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)


class Header(_Part):
    format: int = Field(ge=1)
    # The newest that the database had been through.
    migration: int = Field(ge=1)


class Entry(_Part):
    rows: int
    sha256: str


class Manifest(_Part):
    universes: int = Field(ge=0)
    story: str | None
    files: dict[str, Entry]


def universe_folder(number: int) -> str:
    return f"universes/{number}"


def member(folder: str, table: Table) -> str:
    return f"{folder}/{table.name}.jsonl"


def begins_as_archive(path: Path) -> bool:
    """The header comes first, so even a truncated archive has its name where ZIP puts that of the first member."""
    with path.open("rb") as file:
        start = file.read(30 + len(HEADER))
    return start.startswith(b"PK\x03\x04") and start.endswith(HEADER.encode())


class Writer:
    """Nothing that it writes depends on the time or the machine."""

    def __init__(self, archive: zipfile.ZipFile, migration: int) -> None:
        self._archive = archive
        self.files: dict[str, Entry] = {}
        self._write_part(HEADER, Header(format=FORMAT, migration=migration))

    def add(self, folder: str, table: Table, rows: Iterable[Row]) -> None:
        """An empty table has no file."""
        rest = iter(rows)
        if (first := next(rest, None)) is None:
            return
        name, digest, count = member(folder, table), hashlib.sha256(), 0
        with self._open(name) as file:
            for row in chain([first], rest):
                digest.update(line := _line(table, row))
                file.write(line)
                count += 1
        self.files[name] = Entry(rows=count, sha256=digest.hexdigest())

    def finish(self, universes: int, story: str | None) -> None:
        self._write_part(MANIFEST, Manifest(universes=universes, story=story, files=self.files))

    def _write_part(self, name: str, part: _Part) -> None:
        with self._open(name) as file:
            file.write(f"{part.model_dump_json(indent=2)}\n".encode())

    def _open(self, name: str) -> IO[bytes]:
        info = zipfile.ZipInfo(name)
        info.compress_type, info.create_system, info.external_attr = zipfile.ZIP_DEFLATED, 3, 0o100600 << 16
        # A table's size is not known until it is written.
        return self._archive.open(info, "w", force_zip64=name.endswith(".jsonl"))


def _line(table: Table, row: Row) -> bytes:
    try:
        return encode(row)
    except ValueError as error:
        what = quoted(str(row.get("uid", row.get("number"))))
        message = f"{what}, among the {table.name}, was edited by hand and cannot be archived: {error}."
        raise refusal(ErrorCode.INVALID, message) from None
