"""The files at a path, as the API takes them."""

import base64
import mimetypes
import os
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from api.cli.client import Json
from api.cli.failures import CommandError
from api.cli.json_input import text_or_stdin
from graph.errors import RefusedError
from nlp.errors import ReadError


@dataclass
class Gathered:
    """`files` are as `FileInput` has them."""

    folder: str | None = None
    files: list[Json] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    # Why some could not be opened, by their place among the files.
    unopened: dict[str, str] = field(default_factory=dict)
    size: int = 0

    def take(self, path: Path, name: str) -> None:
        from graph.imports.parcels import check_bytes

        try:
            self.size += path.stat().st_size
            check_bytes(self.size)
            self.files.append({"name": name, "base64": base64.b64encode(path.read_bytes()).decode()})
        except RefusedError as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            if self.folder is None:
                _cannot_read(error)
            # It goes in empty, for the import to skip. Left out, it would be taken for deleted.
            self.unopened[str(len(self.files))] = f"{name} cannot be read: {error.strerror}."
            self.files.append({"name": name, "base64": ""})


def _cannot_read(error: OSError) -> NoReturn:
    raise CommandError(f"{error.filename} cannot be read: {error.strerror}.")


def text_of(argument: str) -> str:
    """The text of the one file that an argument names, or with `-` of standard input."""
    if argument == "-":
        return text_or_stdin(argument)
    from nlp.readers.files import decode

    try:
        return decode(argument, Path(argument).read_bytes())
    except ReadError as error:
        raise CommandError(str(error)) from None
    except OSError as error:
        _cannot_read(error)


def gather(path: Path) -> Gathered:
    if not path.exists():
        raise CommandError(f"There is no file or folder at {path}.")
    if not path.is_dir():
        gathered = Gathered()
        gathered.take(path, _name(path, path.parent))
        return gathered
    whole = path.resolve()
    gathered = Gathered(_name(whole, whole.parent))
    for folder, folders, files in os.walk(path, onerror=_cannot_read):
        skipped = {name for name in folders if name.startswith(".") or Path(folder, name).is_symlink()}
        gathered.passed_over += [_name(Path(folder, name), path) + "/" for name in sorted(skipped)]
        folders[:] = sorted(set(folders) - skipped)
        for file in (Path(folder, name) for name in sorted(files)):
            # Hidden files are such as the `._notes.md` that macOS leaves beside `notes.md`.
            is_media = (mimetypes.guess_type(file.name)[0] or "").startswith(("audio/", "video/"))
            if file.name.startswith(".") or is_media or not file.is_file():
                gathered.passed_over.append(_name(file, path))
            else:
                gathered.take(file, _name(file, path))
    if not gathered.files:
        raise CommandError(f"There is nothing to import in {path}.")
    return gathered


def _name(path: Path, root: Path) -> str:
    # A file's name may be any bytes, and a source's must be text. macOS spells accents apart, where links do not.
    return unicodedata.normalize("NFC", os.fsencode(path.relative_to(root).as_posix()).decode(errors="replace"))
