"""The JSON that a PNG carries in a text chunk, and the picture without it."""

import base64
import zlib
from collections.abc import Iterator
from typing import Any

from nlp.errors import ReadError
from nlp.readers.files import File, parse_json

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_TEXTS = (b"tEXt", b"zTXt", b"iTXt")
# In the order of preference. The last holds one of NovelAI's lorebooks.
_KEYWORDS = (b"ccv3", b"chara", b"naidata")
_LARGEST_TEXT = 32 * 2**20


def is_png(file: File) -> bool:
    return file.data.startswith(_SIGNATURE)


def has_json(file: File) -> bool:
    return is_png(file) and bool(_carried(file))


def carried_json(file: File) -> Any:
    carried = _carried(file)
    keyword = next(each for each in _KEYWORDS if each in carried)
    kind, chunk = carried[keyword]
    place = f"The `{keyword.decode()}` chunk of {file.name}"
    if len(chunk) < 12 + int.from_bytes(chunk[:4]):
        raise ReadError(f"{place} is cut short. Download the card again.")
    try:
        text = base64.b64decode(_text(place, kind, bytes(chunk[8 + len(keyword) + 1 : -4])) + b"==")
    except (ValueError, zlib.error):
        raise ReadError(f"{place} is damaged. Download the card again.") from None
    return parse_json(place, text.removeprefix(b"\xef\xbb\xbf"))


def without_text(file: File) -> bytes:
    """A portrait is shown to people who may not read its card."""
    return _SIGNATURE + b"".join(chunk for kind, chunk in _chunks(file) if kind not in (*_TEXTS, b"eXIf"))


def _chunks(file: File) -> Iterator[tuple[bytes, memoryview]]:
    data, at = memoryview(file.data), len(_SIGNATURE)
    while at + 8 <= len(data):
        kind, end = bytes(data[at + 4 : at + 8]), at + 12 + int.from_bytes(data[at : at + 4])
        if not kind.isalpha():
            return
        yield kind, data[at:end]
        if kind == b"IEND":
            return
        at = end


def _carried(file: File) -> dict[bytes, tuple[bytes, memoryview]]:
    carried: dict[bytes, tuple[bytes, memoryview]] = {}
    for kind, chunk in _chunks(file):
        if kind in _TEXTS and (keyword := bytes(chunk[8:18]).partition(b"\0")[0].lower()) in _KEYWORDS:
            carried.setdefault(keyword, (kind, chunk))
    return carried


def _text(place: str, kind: bytes, body: bytes) -> bytes:
    """Image optimisers turn a plain chunk into one of the compressed kinds."""
    is_packed = kind == b"zTXt" or (kind == b"iTXt" and body[:1] == b"\1")
    text = body if kind == b"tEXt" else body[1:] if kind == b"zTXt" else body[2:].split(b"\0", 2)[-1]
    text = zlib.decompressobj().decompress(text, _LARGEST_TEXT + 1) if is_packed else text
    if len(text) > _LARGEST_TEXT:
        raise ReadError(f"{place} holds more than {_LARGEST_TEXT // 2**20} MB.")
    return text
