"""The texts in a file or a folder, and what was passed over."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from api.cli.client import Json
from api.cli.failures import CommandError
from api.cli.json_input import text_or_stdin
from graph.errors import RefusedError
from graph.imports.files import File, read_files
from nlp.errors import ReadError
from nlp.progress import silent
from nlp.readers.document import MARKDOWN_SUFFIXES, TEXT_SUFFIXES
from nlp.readers.files import decode

_SUFFIXES = MARKDOWN_SUFFIXES | TEXT_SUFFIXES
_WANTED = "text (.txt) or Markdown (.md, .markdown)"


@dataclass
class Haul:
    """`files` are as `FileInput` has them. `unreadable` holds a line for each file that was wanted but failed."""

    files: list[Json] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)

    def take(self, path: Path, name: str) -> None:
        try:
            self.files.append({"name": name, "text": decode(name, path.read_bytes())})
        except ReadError as error:
            self.unreadable.append(str(error))
        except OSError as error:
            self.miss(error)

    def miss(self, error: OSError) -> None:
        self.unreadable.append(f"{error.filename} cannot be read: {error.strerror}.")


def text_of(argument: str) -> str:
    """The text of the one file that an argument names, or with `-` of standard input."""
    if argument == "-":
        return text_or_stdin(argument)
    haul = Haul()
    haul.take(Path(argument), argument)
    if haul.unreadable:
        raise CommandError(haul.unreadable[0])
    return str(haul.files[0]["text"])


def gather(path: Path) -> Haul:
    """Fails unless at least one file can be imported, so that no universe is made for nothing."""
    haul = Haul()
    if path.is_dir():
        _walk(path, haul)
    elif not path.exists():
        raise CommandError(f"There is no file or folder at {path}.")
    elif path.suffix.lower() in _SUFFIXES:
        haul.take(path, _name(path, path.parent))
    else:
        raise CommandError(f"{path.name} is not {_WANTED}. Save it as one of those and try again.")

    causes = list(haul.unreadable)
    for file in haul.files:
        try:
            read_files([File(**file)], silent)
        except RefusedError as error:
            causes.append(str(error))
        else:
            return haul
    if not causes:
        raise CommandError(f"There is no {_WANTED} in {path}.")
    raise CommandError(f"None of the {len(causes)} files can be imported. {causes[0]}" if causes[1:] else causes[0])


def _walk(root: Path, haul: Haul) -> None:
    for folder, folders, files in os.walk(root, onerror=haul.miss):
        skipped = {name for name in folders if name.startswith(".") or Path(folder, name).is_symlink()}
        haul.passed_over += [_name(Path(folder, name), root) + "/" for name in sorted(skipped)]
        folders[:] = sorted(set(folders) - skipped)
        for path in (Path(folder, name) for name in sorted(files)):
            # Hidden files are such as the `._notes.md` that macOS leaves beside `notes.md`.
            if path.suffix.lower() in _SUFFIXES and not path.name.startswith(".") and path.is_file():
                haul.take(path, _name(path, root))
            else:
                haul.passed_over.append(_name(path, root))


def _name(path: Path, root: Path) -> str:
    # A file's name may be any bytes, and a source's must be text.
    return os.fsencode(path.relative_to(root).as_posix()).decode(errors="replace")
