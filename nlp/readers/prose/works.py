"""Paragraphs as a document, whose passages are found again by heading and by page or paragraph."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

import regex

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.passages import Block, Passage, Role, gather
from nlp.readers.prose import matter
from nlp.readers.prose.paragraphs import CHAPTER_LINE, DIVISION_LEVEL, LABELLED, NUMBERED, Paragraph, has_words
from nlp.readers.prose.sections import Hides, outlined, with_secrets_marked
from nlp.readers.values import Document

_QUOTED = regex.compile(r'["“][^\p{Ll}"“”]+["”]')
_BETWEEN = "\n\n"
_LONGEST_HEADING = 120
_LONGEST_TITLE = 200


def work(
    file: File,
    paragraphs: Sequence[Paragraph],
    format: str,
    title: str | None,
    hides: Hides,
    *,
    withholds: bool,
    pages: Sequence[str] = (),
) -> Document:
    """`pages` holds the number that each page goes by, where the format has pages."""
    text, starts = _joined(paragraphs)
    start, end = matter.body(text)
    title = matter.gutenberg_title(text, start) or title
    inside = [
        replace(paragraph, text=text[max(at, start) : min(at + len(paragraph.text), end)].strip())
        for at, paragraph in zip(starts, paragraphs, strict=False)
    ]
    kept = list(with_secrets_marked(matter.without_contents([_as_meant(each) for each in inside if each.text]), hides))
    if title and hides(title):
        kept, title = [replace(each, secret=True) for each in kept], None
    if kept and kept[0].is_heading and not kept[0].secret and not NUMBERED.match(kept[0].text):
        title = title or kept[0].text
    if start or len(text) > matter.BOOK_SIZE:
        kept = matter.without_title_page(kept, title)
    if end - start > matter.BOOK_SIZE:
        kept = list(matter.prefaces_set_aside(kept))
    passages = passages_of(kept, "" if title else file.path.stem, pages)
    if not passages:
        raise ReadError(f"{file.name} has no text to import: only markup, pictures or boilerplate.")
    # Secret text may have gone with the contents or the boilerplate, and is still in the file.
    withholds = withholds or (any(each.secret for each in paragraphs) and not any(each.secret for each in passages))
    return Document((title or file.path.stem or file.name)[:_LONGEST_TITLE], passages, format, withholds=withholds)


def passages_of(paragraphs: Sequence[Paragraph], stem: str = "", pages: Sequence[str] = ()) -> tuple[Passage, ...]:
    """Of paragraphs whose secrets are marked."""
    placed = list(outlined([paragraph for paragraph in paragraphs if has_words(paragraph.text)]))
    text, starts = _joined(placed)
    blocks = [
        Block(start, start + len(each.text), _role(each), each.headings, secret=each.secret)
        for start, each in zip(starts, placed, strict=False)
    ]
    marks = list(_page_marks(placed, starts, pages) if pages else _paragraph_marks(placed, starts))
    offsets = [offset for offset, _ in marks]
    passages, end = [], 0
    for passage in gather(text, blocks, stem, is_markdown=False):
        start = text.index(passage.text, end)
        end = start + len(passage.text)
        within = [mark for _, mark in marks[bisect_right(offsets, start) - 1 : bisect_right(offsets, end - 1)] if mark]
        passages.append(replace(passage, locator=_locator(passage, "page" if pages else "paragraph", within)))
    return tuple(passages)


def _joined(paragraphs: Sequence[Paragraph]) -> tuple[str, list[int]]:
    starts = accumulate((len(paragraph.text) + len(_BETWEEN) for paragraph in paragraphs), initial=0)
    return _BETWEEN.join(paragraph.text for paragraph in paragraphs), list(starts)


def _as_meant(paragraph: Paragraph) -> Paragraph:
    """A manuscript's "Chapter 3" is often typed as any other line, and a sign's words set as a heading."""
    if paragraph.is_heading and _QUOTED.fullmatch(paragraph.text) and not paragraph.secret:
        return replace(paragraph, role=Role.PARAGRAPH, level=0)
    is_chapter = paragraph.role is Role.PARAGRAPH and CHAPTER_LINE.fullmatch(paragraph.text)
    return replace(paragraph, role=Role.HEADING, level=DIVISION_LEVEL) if is_chapter else paragraph


def _role(paragraph: Paragraph) -> Role:
    return Role.ITEM if paragraph.role is Role.PARAGRAPH and LABELLED.match(paragraph.text) else paragraph.role


def _page_marks(paragraphs: list[Paragraph], starts: list[int], pages: Sequence[str]) -> Iterator[tuple[int, str]]:
    for start, paragraph in zip(starts, paragraphs, strict=False):
        for offset, page in ((0, paragraph.place), *paragraph.turns):
            yield start + min(offset, len(paragraph.text)), pages[page]


def _paragraph_marks(paragraphs: list[Paragraph], starts: list[int]) -> Iterator[tuple[int, str]]:
    """Counted from the heading above. A public paragraph's number leaves out the secret ones, as its readers do."""
    counts: Counter[bool] = Counter()
    for start, paragraph in zip(starts, paragraphs, strict=False):
        if not paragraph.is_heading:
            counts.update({True, paragraph.secret})
        else:
            counts = Counter({False: counts[False] if paragraph.secret else 0})
        yield start, "" if paragraph.is_heading else str(counts[paragraph.secret])


def _locator(passage: Passage, unit: str, marks: list[str]) -> str:
    section = " > ".join(heading[:_LONGEST_HEADING] for heading in passage.blocks[-1].headings[-2:] if heading)
    if not marks:
        return section
    place = f"{unit} {marks[0]}" if marks[0] == marks[-1] else f"{unit}s {marks[0]}-{marks[-1]}"
    return f"{section}, {place}" if section else place
