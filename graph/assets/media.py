"""What kind of file some bytes are. Neither its name nor its sender is asked."""

import codecs
import re

TEXT, SVG, PDF, UNKNOWN = "text/plain", "image/svg+xml", "application/pdf", "application/octet-stream"
SNIFFED = 8192

# What a browser shows or plays without running anything.
_PASSIVE_PICTURES = frozenset(f"image/{each}" for each in ("png", "apng", "jpeg", "gif", "webp", "avif", "bmp"))
INLINE = _PASSIVE_PICTURES | {
    *(f"audio/{each}" for each in ("mpeg", "mp4", "aac", "ogg", "x-flac", "x-wav")),
    *(f"video/{each}" for each in ("mp4", "webm")),
}
# Within `<img>`, an SVG runs no script and loads nothing.
PICTURES = _PASSIVE_PICTURES | {SVG}

_SVG = re.compile(r"(?>\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE svg[^>\[]*(?:\[.*?\]\s*)?>)*+<svg[\s>]", re.DOTALL)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def media_type(start: bytes) -> str:
    import filetype

    start = start[:SNIFFED]
    guess: str = filetype.guess_mime(start) or UNKNOWN
    # Some signatures are two letters, with which a note may begin as well.
    if guess == PDF or (text := _text(start)) is None:
        return guess
    return SVG if _SVG.match(text) else TEXT


def _text(start: bytes) -> str | None:
    try:
        text = codecs.getincrementaldecoder("utf-8-sig")().decode(start)
    except UnicodeDecodeError:
        return None
    return None if _CONTROL.search(text) else text
