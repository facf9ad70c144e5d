"""The JSON texts of a reply's body: one for each server-sent event, or else the whole of it."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

_FIELDS = (b"data:", b"event:", b"id:", b"retry:", b"error:", b":")


@dataclass(frozen=True)
class Event:
    data: str
    is_error: bool = False
    # The body was no stream, and this is all of it.
    is_whole: bool = False
    # The body ended in the middle of it.
    is_unended: bool = False


def events_in(body: Iterator[bytes]) -> Iterator[Event]:
    """The body's start says which it is, since proxies get the content type wrong."""
    start = b""
    for block in body:
        start = (start + block).removeprefix(codecs.BOM_UTF8).lstrip()
        if len(start) >= max(map(len, _FIELDS)):
            break
    if not start.startswith(_FIELDS):
        yield Event((start + b"".join(body)).decode(errors="replace"), is_whole=True)
        return
    data: list[str] = []
    is_error = False
    for line in _lines(chain([start], body)):
        field, _, value = line.partition(":")
        # Older llama.cpp servers have a field of their own for an error.
        is_error |= field == "error" or (field, value.strip()) == ("event", "error")
        if field in ("data", "error"):
            data.append(value.removeprefix(" "))
        elif not line:
            if is_error or any(data):
                yield Event("\n".join(data), is_error)
            data, is_error = [], False
    if is_error or any(data):
        yield Event("\n".join(data), is_error, is_unended=True)


def _lines(body: Iterator[bytes]) -> Iterator[str]:
    """Split as bytes: a text would also be split at U+2028, which JSON may hold as it is."""
    line, after_return = bytearray(), False
    for block in body:
        for part in (block.removeprefix(b"\n") if after_return else block).splitlines(keepends=True):
            line += part
            if part.endswith((b"\n", b"\r")):
                yield line.decode(errors="replace").rstrip("\r\n")
                line.clear()
        after_return = block.endswith(b"\r")
    if line:
        yield line.decode(errors="replace")
