"""The files of one import with the user's rules for them, and the limits on them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

import regex

from graph.errors import ErrorCode, quoted, refusal
from graph.inputs import LONGEST_NAME
from nlp.errors import ReadError
from nlp.readers import zips
from nlp.readers.files import File
from nlp.readers.recognising import is_archive
from nlp.readers.rules import RULES_FILE, Rules, read_rules

MOST_FILES = 50_000
LARGEST_IMPORT = 512 * 2**20

_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}]")


@dataclass(frozen=True)
class Wishes:
    """Rules as the user wrote them, in a form that can be kept for the next import."""

    text: str | None = None
    secret: Sequence[str] = ()
    public: Sequence[str] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.secret or self.public)

    @property
    def stored(self) -> dict[str, object] | None:
        return None if self.is_empty else asdict(self)

    def after(self, was: "Wishes") -> "Wishes":
        """A flag that is forgotten the second time must not publish what it kept secret the first."""
        return Wishes(
            (was.text if self.text is None else self.text) or None,
            tuple(sorted({*self.secret, *was.secret} - ({*self.public} - {*self.secret}))),
            tuple(sorted({*self.public, *was.public} - {*self.secret})),
        )

    def rules(self) -> Rules:
        try:
            written = read_rules(File(RULES_FILE, self.text.encode())) if self.text else Rules()
            return written.marking(secret=self.secret, public=self.public)
        except ReadError as error:
            raise refusal(ErrorCode.INVALID, str(error), "rules") from None


@dataclass(frozen=True)
class Parcel:
    files: Sequence[File]
    # The name of the folder, if the files are the whole of one.
    folder: str | None = None
    wishes: Wishes = field(default_factory=Wishes)
    # For the files that are new. None is secret, and lets those that are known stay as they are.
    secret: bool | None = None

    def opened(self) -> "Parcel":
        """Within the limits, with a lone zip as the folder that it holds, and with its own rules taken in."""
        _check_size(self.files)
        files, folder, wishes = list(self.files), self.folder, self.wishes
        try:
            if len(files) == 1 and folder is None and is_archive(files[0]):
                folder, files = _unzipped(files[0])
            own = next((file for file in files if file.name.lower() == RULES_FILE), None)
            if own and wishes.text is None:
                wishes = replace(wishes, text=own.text)
        except ReadError as error:
            raise refusal(ErrorCode.INVALID, str(error), "files") from None
        named = [File(_name(file, at), file.data) for at, file in enumerate(files)]
        for name, count in Counter(file.name for file in named).most_common(1):
            if count > 1:
                raise refusal(ErrorCode.INVALID, f"Two files are called {quoted(name)}.", "files")
        return Parcel(named, None if folder is None else one_line(folder) or "Folder", wishes, self.secret)


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())[:LONGEST_NAME]


def _check_size(files: Sequence[File]) -> None:
    if not files:
        raise refusal(ErrorCode.INVALID, "An import needs at least one file.", "files")
    if len(files) > MOST_FILES:
        raise refusal(ErrorCode.TOO_LARGE, f"There are {len(files):,} files; an import takes {MOST_FILES:,}.", "files")
    check_bytes(sum(len(file.data) for file in files))


def check_bytes(size: int) -> None:
    if size > LARGEST_IMPORT:
        message = f"The files have over {LARGEST_IMPORT // 2**20} MB, which is what one import takes."
        raise refusal(ErrorCode.TOO_LARGE, message, "files")


def _unzipped(archive: File) -> tuple[str, list[File]]:
    """Zipping a folder puts it inside, and the paths must be those of the folder itself."""
    folder, files = archive.path.stem, zips.unpack(archive)
    tops = {file.name.partition("/")[:2] for file in files}
    if len(tops) == 1 and (top := tops.pop())[1]:
        folder, files = top[0], [File(file.name.partition("/")[2], file.data) for file in files]
    return folder, [file for file in files if not any(part.startswith(".") for part in file.path.parts)]


def _name(file: File, at: int) -> str:
    # The end of a path is the part that says what the file is.
    if name := _UNPRINTABLE.sub("\ufffd", file.name[-1_000:]).strip():
        return name
    raise refusal(ErrorCode.INVALID, "A file has no name.", "files", at, "name")
