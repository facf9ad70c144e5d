"""An EPUB book: its chapters in the order of its spine."""

import posixpath
from typing import Any
from urllib.parse import unquote

from nlp.errors import ReadError
from nlp.readers import zips
from nlp.readers.files import File
from nlp.readers.packages import Package
from nlp.readers.passages import Role
from nlp.readers.prose.paragraphs import Paragraph, one_line
from nlp.readers.prose.sections import Hides
from nlp.readers.prose.works import work
from nlp.readers.secrecy import is_secret_heading
from nlp.readers.values import Document
from nlp.readers.web import html_text
from nlp.readers.web.markup import read_html
from nlp.readers.web.showing import styled_away

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_NOT_LORE = frozenset({"toc", "copyright-page", "colophon"})


def recognises(file: File) -> bool:
    if not zips.is_zip(file):
        return file.suffix == ".epub" and b"\0" in file.data[:4096]
    return file.suffix == ".epub" or b"application/epub+zip" in file.data[:100] or _CONTAINER in zips.members(file)


def read(file: File, hides: Hides = is_secret_heading) -> Document:
    package = Package(file)
    rootfile = package.xml(_CONTAINER).find(".//{*}rootfile[@full-path]")
    if rootfile is None:
        raise ReadError(f"{file.name} is damaged: its part {_CONTAINER!r} names no book.")
    base = rootfile.get("full-path")
    book = package.xml(base)
    chapters = _chapters(book, base)
    _refuse_drm(package, chapters)
    sheets = (part.data.decode(errors="replace") for name, part in package.parts.items() if name.endswith(".css"))
    hidden, titles = styled_away(sheets), _titles(package, book, base)
    paragraphs: list[Paragraph] = []
    withholds = False
    for name in chapters:
        part = package.part(name)
        page = read_html(part.name, html_text(part), hidden)
        if name in titles and page.paragraphs and not any(each.is_heading for each in page.paragraphs):
            # Many books set their chapters' titles as pictures or as styled paragraphs.
            paragraphs.append(Paragraph(titles[name], Role.HEADING, 1))
        repeats = (
            bool(paragraphs and page.paragraphs) and page.paragraphs[0].text == titles.get(name) == paragraphs[-1].text
        )
        paragraphs += page.paragraphs[repeats:]
        withholds = withholds or page.withholds
    title = one_line(book.findtext(".//{*}title") or "") or None
    return work(file, paragraphs, "epub", title, hides, withholds=withholds)


def _path(base: str, href: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(href.partition("#")[0])))


def _chapters(book: Any, base: str) -> list[str]:
    items = {item.get("id"): item for item in book.iter("{*}item")}
    spine = [items.get(reference.get("idref")) for reference in book.iter("{*}itemref")]
    # A guide may also point at a place inside a chapter, which is no reason to leave the chapter out.
    left_out = {
        _path(base, each.get("href", ""))
        for each in book.iter("{*}reference")
        if each.get("type") in _NOT_LORE and "#" not in each.get("href", "")
    }
    names = dict.fromkeys(
        _path(base, item.get("href", ""))
        for item in spine
        if item is not None and "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "")
    )
    return [name for name in names if name not in left_out] or list(names)


def _refuse_drm(package: Package, chapters: list[str]) -> None:
    """Books without DRM encrypt their fonts, so only an encrypted chapter counts."""
    if _ENCRYPTION in package:
        locked = {_path("", each.get("URI", "")) for each in package.xml(_ENCRYPTION).iter("{*}CipherReference")}
        if name := next((name for name in chapters if name in locked), None):
            raise ReadError(f"{package.name} is locked with DRM (its part {name[:200]!r}). Import a copy without DRM.")


def _titles(package: Package, book: Any, base: str) -> dict[str, str]:
    """What the book's own table of contents calls each file."""
    titles: dict[str, str] = {}
    for item in book.iter("{*}item"):
        name = _path(base, item.get("href", ""))
        if name not in package or not ("nav" in item.get("properties", "") or name.endswith(".ncx")):
            continue
        try:
            contents = package.xml(name)
        except ReadError:
            continue  # The book reads as well without it.
        links = [(link.get("href"), link) for link in contents.findall(".//{*}nav//{*}a")]
        links += [(each.get("src"), each.getparent()[0]) for each in contents.findall(".//{*}navPoint/{*}content")]
        for href, label in links:
            if href and (title := one_line("".join(label.itertext()))):
                titles.setdefault(_path(name, href), title)
    return titles
