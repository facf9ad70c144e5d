"""The files in a zip archive, unpacked in memory and within limits."""

import io
import stat
import unicodedata
import zlib
from pathlib import PurePosixPath, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from nlp.errors import ReadError
from nlp.readers.files import File

MOST_ENTRIES = 50_000
MOST_BYTES = 512 * 2**20
MOST_DEPTH = 32

_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)
_ENCRYPTED = 0x1


def is_zip(file: File) -> bool:
    # The second is how an archive with nothing in it begins.
    return file.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def members(file: File) -> list[str]:
    """The names that `unpack` would give, or none if the archive cannot be opened."""
    try:
        with _open(file) as archive:
            return list(_listed(archive))
    except ReadError:
        return []


def unpack(file: File) -> list[File]:
    with _open(file) as archive:
        listed = _listed(archive)
        for name, member in listed.items():
            _check(file, name, member)
        if sum(member.file_size for member in listed.values()) > MOST_BYTES:
            raise ReadError(f"{file.name} unpacks to more than {MOST_BYTES // 2**20} MB. Import it in parts.")
        return [File(name, _inflated(file, archive, name, member)) for name, member in listed.items()]


def _open(file: File) -> ZipFile:
    # Counted by their signatures, since opening makes an object of each, whatever number the archive declares.
    if file.data.count(b"PK\x01\x02") > MOST_ENTRIES:
        raise ReadError(f"{file.name} has more than {MOST_ENTRIES:,} entries. Import it in parts.")
    try:
        try:
            # The archivers of macOS and Linux write UTF-8 names without setting the flag that says so.
            return ZipFile(io.BytesIO(file.data), metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return ZipFile(io.BytesIO(file.data))
    except _DAMAGE:
        raise ReadError(f"{file.name} is a damaged or incomplete zip archive. Make or download it again.") from None


def _listed(archive: ZipFile) -> dict[str, ZipInfo]:
    """Of two members with one name the later counts, as it does when they are unpacked to a disk."""
    listed = {}
    for member in archive.infolist():
        name = unicodedata.normalize("NFC", member.filename.replace("\\", "/"))
        path = PurePosixPath(name)
        is_file = path.name and not name.endswith("/") and not stat.S_ISLNK(member.external_attr >> 16)
        is_litter = "__MACOSX" in path.parts or path.name == ".DS_Store" or path.name.startswith("._")
        if is_file and not is_litter:
            listed[str(path)] = member
    return listed


def _check(file: File, name: str, member: ZipInfo) -> None:
    parts = PurePosixPath(name).parts
    if ".." in parts or PureWindowsPath(name).root:
        raise ReadError(f"{file.name} holds {_shown(name)}, a path that leaves the archive.")
    if len(parts) > MOST_DEPTH:
        raise ReadError(f"{file.name} holds {_shown(name)}, which is more than {MOST_DEPTH} folders deep.")
    if member.flag_bits & _ENCRYPTED:
        raise ReadError(f"{file.name} holds {_shown(name)}, which is encrypted. Zip it again without a password.")
    # Python cannot bound what the other methods unpack to.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ReadError(f"{file.name} holds {_shown(name)}, which is not compressed with Deflate. Zip it again so.")


def _inflated(file: File, archive: ZipFile, name: str, member: ZipInfo) -> bytes:
    try:
        with archive.open(member) as stream:
            # Given a size, the library inflates no further, and a member that is really larger fails its checksum.
            return stream.read(member.file_size + 1)
    except _DAMAGE:
        raise ReadError(f"{file.name} holds {_shown(name)}, which is damaged. Make or download it again.") from None


def _shown(name: str) -> str:
    return repr(name if len(name) <= 200 else f"{name[:200]}…")
