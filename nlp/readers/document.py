"""From a file's name and content to its title and passages."""

from collections.abc import Callable
from pathlib import PurePath

import regex

from nlp.errors import ReadError
from nlp.readers.markdown import read_markdown
from nlp.readers.passages import gather
from nlp.readers.plain import read_plain
from nlp.readers.printable import uncoloured
from nlp.readers.secrecy import is_secret_heading
from nlp.readers.values import Document

MARKDOWN_SUFFIXES = frozenset({".md", ".markdown", ".mdown", ".mkd"})
TEXT_SUFFIXES = frozenset({".txt", ".text"})

_UNPRINTABLE = regex.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f\x7f\ufffd]")


def read_document(name: str, text: str, hides: Callable[[str], bool] = is_secret_heading) -> Document:
    """Read Markdown if the name says so, and plain text otherwise. There is at least one passage."""
    text = uncoloured(text).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise ReadError(f"{name} is empty.")
    if regex.search(r"[\0\p{Cs}]", text) or len(_UNPRINTABLE.findall(text)) > max(2, len(text) // 50):
        raise ReadError(f"{name} looks like a binary file. If it is text, save it as UTF-8 and try again.")
    path = PurePath(name)
    is_markdown = path.suffix.lower() in MARKDOWN_SUFFIXES
    title, blocks = read_markdown(text) if is_markdown else read_plain(text, hides)
    passages = gather(text, blocks, "" if title else path.stem, is_markdown=is_markdown)
    if not passages:
        raise ReadError(f"{name} has no text to import: only markup, code, comments or boilerplate.")
    return Document(title or path.stem or name, passages)
