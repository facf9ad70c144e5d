"""Text that was pasted from a terminal or a web page, without what cannot be seen."""

import regex

_COLOUR = regex.compile(r"\x1b\[[\d;]*m|\r(?=\n)")
_UNSEEN = regex.compile(r"[\x00-\x08\x0b-\x1f\x7f\xa0\u202f]")


def uncoloured(text: str) -> str:
    """For a whole file, whose form feeds and other marks its reader may need."""
    cleaned: str = _COLOUR.sub("", text)
    return cleaned


def printable(text: str | None) -> str:
    """The gate refuses control characters in a quotation, and a no-break space is a space."""
    cleaned: str = _UNSEEN.sub(" ", uncoloured(text or ""))
    return cleaned
