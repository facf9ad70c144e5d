"""One journal entry as a document."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from markdown_it import MarkdownIt

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.foundry.enrichers import in_words
from nlp.readers.foundry.shapes import MARKDOWN, Journal, Page
from nlp.readers.passages import Passage, Role
from nlp.readers.prose.paragraphs import DIVISION_LEVEL, Paragraph, has_words, one_line
from nlp.readers.prose.sections import Hides, with_secrets_marked
from nlp.readers.prose.works import passages_of
from nlp.readers.values import Document, Picture
from nlp.readers.web.markup import read_html

_MARKDOWN = MarkdownIt("commonmark").enable("table")
# The entry's name is the first level, and its pages take the next three.
_DEEPEST_PAGE = 4


@dataclass(frozen=True)
class Target:
    """What a link points at."""

    name: str
    secret: bool


def guarded(journal: Journal, hides: Hides) -> Iterator[tuple[Page, bool]]:
    """Each page in order, and whether it is secret: by ownership, or by its name or that of what it is under."""
    categories = {each.id for each in journal.categories if hides(each.name)}
    is_hidden = hides(journal.name)
    level = None
    for page in journal.in_order():
        if level is None or page.title.level <= level:
            level = page.title.level if hides(page.name) else None
        yield page, is_hidden or level is not None or page.category in categories or not journal.shows(page)


def read_journal(
    place: str, journal: Journal, targets: Mapping[str, Target], images: Mapping[str, File], hides: Hides
) -> Document:
    """`images` holds the pictures that came with it, by the `src` of their pages."""
    title = one_line(journal.name)[:200] or "Untitled entry"
    paragraphs: list[Paragraph] = []
    pictures, notices = [], []
    for page, secret in guarded(journal, hides):
        name = one_line(page.name)
        own = list(_page(f"{place} (page {name!r})" if name else place, page))
        if page.src in images:
            pictures.append(Picture(images[page.src], secret=secret))
        elif page.type in ("pdf", "video") and page.src:
            notices.append(f"{place}: page {name!r} only points at a {page.type.upper()} file, which is not read.")
        # An empty page still heads those that are set under it.
        if (name and name != title) or paragraphs:
            own.insert(0, Paragraph(name or title, Role.HEADING, min(max(page.title.level, 1) + 1, _DEEPEST_PAGE)))
        paragraphs += [replace(each, secret=True) for each in own] if secret else own
    paragraphs += _gm_notes(place, journal.flags)
    marked = [_enriched(paragraph, targets) for paragraph in with_secrets_marked(paragraphs, hides)]
    if not pictures and not any(has_words(each.text) and not each.is_heading for each in marked):
        raise ReadError(f"{place} has no text to import: its pages are empty, or only point at other files.")
    is_hidden = not journal.is_listed or hides(title)
    passages = passages_of([Paragraph(title, Role.HEADING, 1, is_hidden), *_with_text(marked, is_hidden)])
    names = {one_line(page.name) for page in journal.pages}
    return Document(
        title,
        tuple(_by_page(passage, names) for passage in passages),
        "foundry",
        pictures=tuple(pictures),
        secret=is_hidden or None,
        # Modules keep what they like in an entry's flags, so the file itself is never for players.
        withholds=True,
        notices=tuple(notices),
    )


def _page(place: str, page: Page) -> Iterator[Paragraph]:
    is_markdown = page.text.markdown and (page.text.format == MARKDOWN or not page.text.content)
    html = _MARKDOWN.render(page.text.markdown) if is_markdown else page.text.content
    # A game system's own kinds of page keep their text here.
    described = page.system.get("description")
    source = html or (described.get("value") if isinstance(described, dict) else described)
    for paragraph in read_html(place, source).paragraphs if isinstance(source, str) else ():
        is_declared = 0 < paragraph.level < DIVISION_LEVEL
        yield replace(paragraph, level=paragraph.level + _DEEPEST_PAGE) if is_declared else paragraph
    if caption := one_line(page.image.caption):
        yield Paragraph(caption, Role.ASIDE)
    yield from _gm_notes(place, page.flags)


def _gm_notes(place: str, flags: Mapping[str, Any]) -> list[Paragraph]:
    """Those of the GM Notes module."""
    kept = flags.get("gm-notes")
    notes = kept.get("notes") if isinstance(kept, dict) else None
    paragraphs = read_html(place, notes).paragraphs if isinstance(notes, str) else []
    return [replace(each, secret=True, role=Role.PARAGRAPH if each.is_heading else each.role) for each in paragraphs]


def _enriched(paragraph: Paragraph, targets: Mapping[str, Target]) -> Paragraph:
    def name_of(id: str) -> str | None:
        target = targets.get(id)
        return target.name if target and (paragraph.secret or not target.secret) else None

    return replace(paragraph, text=in_words(paragraph.text, name_of).strip())


def _with_text(paragraphs: list[Paragraph], is_hidden: bool) -> Iterator[Paragraph]:
    """Without the headings that have nothing under them."""
    kept: list[Paragraph] = []
    for paragraph in reversed(paragraphs):
        is_bare = paragraph.is_heading and (not kept or (kept[-1].is_heading and kept[-1].level <= paragraph.level))
        if has_words(paragraph.text) and not (is_bare and paragraph.level < DIVISION_LEVEL):
            kept.append(replace(paragraph, secret=paragraph.secret or is_hidden))
    return reversed(kept)


def _by_page(passage: Passage, names: set[str]) -> Passage:
    """The locator names the page, however many headings lie between."""
    headings = passage.blocks[-1].headings[1:]
    page = next((name for name in reversed(headings) if name in names), None)
    return (
        replace(passage, locator=f"{page[:120]} > {passage.locator}") if page and page not in headings[-2:] else passage
    )
