"""A web page."""

import regex

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.prose.sections import Hides
from nlp.readers.prose.works import work
from nlp.readers.secrecy import is_secret_heading
from nlp.readers.values import Document
from nlp.readers.web.markup import read_html

SUFFIXES = frozenset({".html", ".htm", ".xhtml"})

_OPENING = regex.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?:(?><\?xml.*?>|<!--.*?-->)\s*+)*+<(?:!doctype\s+html|html|head|body)[\s>]",
    regex.I | regex.S,
)
_TAG = regex.compile(rb"<\0?[A-Za-z]")
# By the HTML standard these names mean Windows-1252.
_WESTERN = frozenset({"iso-8859-1", "iso8859-1", "latin1", "us-ascii", "ascii"})


def recognises(file: File) -> bool:
    opening = file.data[:4096]
    return bool(_OPENING.match(opening) or (file.suffix in SUFFIXES and _TAG.search(opening)))


def read(file: File, hides: Hides = is_secret_heading) -> Document:
    page = read_html(file.name, html_text(file))
    return work(file, page.paragraphs, "html", page.title, hides, withholds=page.withholds)


def html_text(file: File) -> str:
    """In the encoding that the page declares, or else UTF-8."""
    from bs4.dammit import EncodingDetector

    declared = EncodingDetector.find_declared_encoding(file.data, is_html=True) or "utf-8"
    if declared.startswith("utf") or file.data.startswith(b"\xef\xbb\xbf"):
        return file.text
    try:
        return file.data.decode("cp1252" if declared in _WESTERN else declared)
    except UnicodeDecodeError as error:
        line = file.data.count(b"\n", 0, error.start) + 1
        raise ReadError(
            f"{file.name} is not in {declared[:40]!r}, the encoding that it declares (line {line}). "
            "Save it as UTF-8, declare that, and try again."
        ) from None
    except (LookupError, ValueError):
        raise ReadError(f"{file.name} declares an unknown encoding, {declared[:40]!r}. Save it as UTF-8.") from None
