"""A Word document."""

import posixpath
from dataclasses import replace
from typing import Any

import regex

from nlp.errors import ReadError
from nlp.readers import zips
from nlp.readers.files import File
from nlp.readers.packages import Package
from nlp.readers.prose.paragraphs import has_words
from nlp.readers.prose.sections import Hides
from nlp.readers.prose.works import work
from nlp.readers.secrecy import is_secret_heading
from nlp.readers.values import Document
from nlp.readers.word.body import Body
from nlp.readers.word.styles import Styles

_SUFFIXES = frozenset({".docx", ".docm", ".dotx"})
_MARGIN = regex.compile(r"/(?:header|footer)\d*\.xml$")
# The container of Word 97 to 2003, in which later versions still wrap a document that has a password.
_COMPOUND = b"\xd0\xcf\x11\xe0"


def recognises(file: File) -> bool:
    if file.data.startswith(_COMPOUND):
        return file.suffix in _SUFFIXES or "WordDocument".encode("utf-16-le") in file.data
    if not zips.is_zip(file):
        return file.suffix in _SUFFIXES and b"\0" in file.data[:4096]
    return file.suffix in _SUFFIXES or any(name.startswith("word/document") for name in zips.members(file))


def read(file: File, hides: Hides = is_secret_heading) -> Document:
    if file.data.startswith(_COMPOUND):
        if "EncryptedPackage".encode("utf-16-le") in file.data:
            raise ReadError(f"{file.name} is encrypted. Save a copy without the password, and import that.")
        raise ReadError(f"{file.name} is in the format of Word 97 to 2003. Save it as .docx and try again.")
    package = Package(file)
    main = _main_part(package)

    def beside(name: str) -> Any:
        path = posixpath.join(posixpath.dirname(main), name)
        return package.xml(path) if path in package else None

    document = package.xml(main)
    if document.find("{*}body") is None:
        raise ReadError(f"{file.name} is not a Word document: its part {main[:200]!r} has no body.")
    body = Body(Styles(beside("styles.xml")), beside("footnotes.xml"), beside("endnotes.xml"))
    paragraphs = list(body.paragraphs(document.find("{*}body")))
    comments = beside("comments.xml")
    withholds = (comments is not None and has_words("".join(comments.itertext()))) or document.find(
        ".//{*}delText"
    ) is not None
    if _is_stamped(package):
        paragraphs = [replace(paragraph, secret=True) for paragraph in paragraphs]
    return work(file, paragraphs, "docx", None, hides, withholds=withholds)


def _is_stamped(package: Package) -> bool:
    """Whether a header or a footer says "GM only", or the like."""
    margins = (package.xml(name) for name in package.parts if _MARGIN.search(name))
    lines = ("".join(text.text or "" for text in line.iter("{*}t")) for part in margins for line in part.iter("{*}p"))
    return any(map(is_secret_heading, lines))


def _main_part(package: Package) -> str:
    for relationship in package.xml("_rels/.rels"):
        if relationship.get("Type", "").endswith("/officeDocument"):
            return str(relationship.get("Target", "")).lstrip("/")
    return "word/document.xml"
