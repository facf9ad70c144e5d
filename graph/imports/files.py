"""The files of an import, read as documents, and the limits on them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from graph.errors import ErrorCode, Problem, RefusedError, refusal
from graph.evidence.sources import MOST_PASSAGES
from graph.inputs import LONGEST_NAME
from nlp.errors import ReadError
from nlp.progress import Progress
from nlp.readers.document import Document, read_document

MOST_FILES = 5_000
# In characters. Extraction holds the parse of all the files in memory at once.
LARGEST_FILE = 4_000_000
LARGEST_IMPORT = 12_000_000

_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}]")
_STAGE = "Reading files"


@dataclass(frozen=True)
class File:
    name: str
    text: str


@dataclass(frozen=True)
class ReadFile:
    name: str
    digest: str
    document: Document

    @property
    def title(self) -> str:
        return _one_line(self.document.title)[:LONGEST_NAME] or "Untitled"


def read_files(files: Sequence[File], progress: Progress) -> tuple[list[ReadFile], list[Problem]]:
    """Those that can be read, and what is wrong with each of the others. Refused if none can."""
    _check_size(files)
    read, skipped = [], []
    for at, file in enumerate(files):
        progress(_STAGE, at, len(files))
        try:
            read.append(_read(file))
        except RefusedError as error:
            skipped += [problem.under("files", at) for problem in error.problems]
    progress(_STAGE, len(files), len(files))
    if not read:
        raise RefusedError(skipped)
    return read, skipped


def _check_size(files: Sequence[File]) -> None:
    if not files:
        raise refusal(ErrorCode.INVALID, "An import needs at least one file.", "files")
    if len(files) > MOST_FILES:
        raise refusal(ErrorCode.TOO_LARGE, f"There are {len(files):,} files; an import takes {MOST_FILES:,}.", "files")
    size = sum(len(file.text) for file in files if len(file.text) <= LARGEST_FILE)
    if size > LARGEST_IMPORT:
        message = f"The files have {size:,} characters; an import takes {LARGEST_IMPORT:,}. Import them in parts."
        raise refusal(ErrorCode.TOO_LARGE, message, "files")


def _read(file: File) -> ReadFile:
    # The end of a path is the part that says what the file is.
    name = _UNPRINTABLE.sub("\ufffd", file.name[-1_000:]).strip()
    if not name:
        raise refusal(ErrorCode.INVALID, "A file has no name.", "name")
    if len(file.text) > LARGEST_FILE:
        message = f"{name} has {len(file.text):,} characters; the limit is {LARGEST_FILE:,}. Split it."
        raise refusal(ErrorCode.TOO_LARGE, message, "text")
    text = file.text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    try:
        document = read_document(name, text)
    except ReadError as error:
        raise refusal(ErrorCode.INVALID, str(error), "text") from None
    if len(document.passages) > MOST_PASSAGES:
        message = f"{name} has {len(document.passages):,} passages; the limit is {MOST_PASSAGES:,}. Split it."
        raise refusal(ErrorCode.TOO_LARGE, message, "text")
    return ReadFile(name, hashlib.sha256(text.encode()).hexdigest(), document)


def _one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())
