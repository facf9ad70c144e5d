"""Where archives are kept, who may name which file, and how one is put in place whole."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from graph.access.viewer import Viewer
from graph.archives.format import begins_as_archive
from graph.errors import ErrorCode, quoted, refusal
from graph.settings import Settings
from graph.store.database import Store

_NAME = re.compile(r"\w[\w .()+-]{0,199}")


@dataclass(frozen=True)
class FileRef:
    """A file as a caller gave it. `is_local` says that they run in this process, and so have its files anyway."""

    text: str
    is_local: bool = False

    def path(self, settings: Settings) -> Path:
        if self.is_local and "\0" not in self.text and Path(self.text).is_absolute():
            return Path(self.text)
        if not _NAME.fullmatch(self.text):
            others = "or an absolute path" if self.is_local else "since only the command line may give a path"
            message = f"{quoted(self.text)} must be the name of a file in the archive folder, {others}."
            raise refusal(ErrorCode.INVALID, message, "file")
        return archive_folder(settings) / self.text


@dataclass(frozen=True)
class ArchiveFile:
    path: Path
    size: int
    written_at: datetime

    @classmethod
    def at(cls, path: Path) -> "ArchiveFile":
        status = path.stat()
        return cls(path, status.st_size, datetime.fromtimestamp(status.st_mtime, UTC))


def archive_folder(settings: Settings) -> Path:
    with explained(settings.archives, "use"):
        settings.archives.mkdir(mode=0o700, parents=True, exist_ok=True)
    return settings.archives


def list_archives(store: Store, viewer: Viewer) -> list[ArchiveFile]:
    """Those in the archive folder, newest first."""
    viewer.must_be_admin("list archives")
    found = []
    for path in store.settings.archives.glob("[!.]*"):
        with suppress(OSError):  # Rotation may take one away meanwhile.
            if path.is_file() and begins_as_archive(path):
                found.append(ArchiveFile.at(path))
    return sorted(found, key=lambda each: (each.written_at, each.path), reverse=True)


@contextmanager
def explained(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        code = ErrorCode.NOT_FOUND if isinstance(error, FileNotFoundError) else ErrorCode.INVALID
        raise refusal(code, f"Cannot {verb} {quoted(str(path), 300)}: {error.strerror or error}.", "file") from None


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the path's place if the block ends well. It holds secrets, so only its owner may read it."""
    with explained(path, "write"):
        target = Path(os.path.realpath(path))
        _must_be_expendable(target)
        # The long part goes to a file with no name, so that a process that is killed leaves nothing.
        with tempfile.TemporaryFile(dir=target.parent) as draft:
            yield draft
            draft.seek(0)
            descriptor, name = tempfile.mkstemp(".partial", ".canonry-", target.parent)
            try:
                with os.fdopen(descriptor, "wb") as copy:
                    shutil.copyfileobj(draft, copy)
                    copy.flush()
                    os.fsync(descriptor)
                _must_be_expendable(target)
                Path(name).replace(target)
            finally:
                Path(name).unlink(missing_ok=True)


def _must_be_expendable(path: Path) -> None:
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or begins_as_archive(path))):
        message = f"{quoted(str(path), 300)} is there already and is not an archive. Choose another name."
        raise refusal(ErrorCode.CONFLICT, message, "file")
