"""What surrounds a work and is not lore: Gutenberg's wrapping, the title page, the contents, the preface."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from nlp.names import name_key
from nlp.readers.passages import Role
from nlp.readers.prose.paragraphs import NUMBERED, Paragraph, is_finished, one_line
from nlp.readers.secrecy import is_secret_heading

_START = regex.compile(r"^\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,500}\*{3}", regex.M | regex.I)
_END = regex.compile(r"^(?:\*{3} ?)?END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", regex.M | regex.I)
_CREDIT = regex.compile(r"\s*+(?:Produced|E-?text prepared|Transcribed) (?:by|from)\b.*(?:\n[^\S\n]*+\S.*)*")
_TITLE = regex.compile(r"^Title: *(\S.*)", regex.M)
_CONTENTS = regex.compile(r"(?:table of )?contents[.:]?", regex.I)
_PAGE_NUMBER = regex.compile(r"(?r)(?:[. …]{2,}|\t| \| )(?:\d+|[ivx]+)$")
_LEADER = regex.compile(r"(?:\. ?){5} ?(?:\d+|[ivx]+)$")
_PREFACE = regex.compile(r"(?:author'?s )?(?:introduction|preface|foreword|dedication|acknowledge?ments)\.?", regex.I)
_IMPRINT = regex.compile(r"©|\b(?:copyright|all rights reserved|ISBN|first published|work of fiction)\b", regex.I)
# A book's introduction is its author's. In anything shorter it is as likely to be lore.
BOOK_SIZE = 50_000
_TITLE_PAGES_SIZE = 4000
_LONGEST_ENTRY = 130


def body(text: str) -> tuple[int, int]:
    """Where the work itself starts and ends."""
    start = 0
    if opening := _START.search(text):
        credit = _CREDIT.match(text, opening.end())
        start = (credit or opening).end()
    closing = _END.search(text, start)
    return start, closing.start() if closing else len(text)


def gutenberg_title(text: str, start: int) -> str | None:
    found = _TITLE.search(text, 0, start)
    return one_line(found[1]) if found else None


def without_contents(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """A chest has contents too, so a list goes only if its entries name later headings or pages."""
    lines = [[line.strip() for line in paragraph.text.split("\n")] for paragraph in paragraphs]
    dropped = {at for at, each in enumerate(lines) if all(_LEADER.search(line[-40:]) for line in each)}
    marker = next((at for at, each in enumerate(lines) if _CONTENTS.fullmatch(each[0])), None)
    if marker is not None:
        dropped.update(range(marker, _end_of_contents(paragraphs, lines, marker)))
    return [paragraph for at, paragraph in enumerate(paragraphs) if at not in dropped]


def _end_of_contents(paragraphs: Sequence[Paragraph], lines: list[list[str]], marker: int) -> int:
    last_seen = {_entry_key(line): at for at, each in enumerate(lines) for line in each if len(line) < _LONGEST_ENTRY}
    end = marker
    listed: set[str] = set()
    for at in range(marker, len(lines)):
        entries = [line for line in lines[at] if not _CONTENTS.fullmatch(line)]
        keys = [
            _entry_key(line)
            for line in entries
            if _PAGE_NUMBER.search(line[-40:])
            or (len(entries) > 2 and NUMBERED.match(line))
            or (len(line) < _LONGEST_ENTRY and last_seen[_entry_key(line)] > at)
            or (len(line) < _LONGEST_ENTRY and last_seen.get(_entry_key(line.rstrip("0123456789 ")), 0) > at)
        ]
        is_body = paragraphs[at].is_heading and at > marker and (not keys or keys[0] in listed)
        if is_body or 2 * len(keys) < len(entries):
            break
        listed.update(keys)
        # The last may be no entry but the first heading, whose loss would make a secret public.
        if not (len(entries) == 1 and is_secret_heading(entries[0]) and not _PAGE_NUMBER.search(entries[0][-40:])):
            end = at + 1
    return end if listed else marker


def _entry_key(line: str) -> str:
    """Equal for an entry and its heading, whether or not the number has a line of its own."""
    line = _PAGE_NUMBER.sub("", line.removeprefix("- ")[:_LONGEST_ENTRY])
    number = NUMBERED.match(line)
    return name_key(line[number.end() :] if number else line) or name_key(line)


def without_title_page(paragraphs: Sequence[Paragraph], title: str | None) -> list[Paragraph]:
    """Of a book. What comes before its first chapter or preface stays only if it is a sentence of the work's."""
    first = next((at for at, each in enumerate(paragraphs) if _opens_chapter(each) or _opens_preface(each)), 0)
    front = paragraphs[:first]
    if sum(len(paragraph.text) for paragraph in front) > _TITLE_PAGES_SIZE:
        first, front = 0, []
    own = name_key(title) if title else None
    return [
        paragraph
        for at, paragraph in enumerate(paragraphs)
        if paragraph.secret
        or not (
            (at < first and not any(map(_is_of_the_work, front[at : at + 1 + paragraph.is_heading])))
            or (_opens_next(paragraphs, at) and name_key(paragraph.text) == own)
            or (at == len(paragraphs) - 1 and paragraph.text.upper().rstrip(".") in ("THE END", "FINIS"))
        )
    ]


def _is_of_the_work(paragraph: Paragraph) -> bool:
    if paragraph.is_heading or _IMPRINT.search(paragraph.text):
        return False
    return paragraph.role is not Role.PARAGRAPH or is_finished(paragraph.text) or len(paragraph.text) > _LONGEST_ENTRY


def _opens_next(paragraphs: Sequence[Paragraph], at: int) -> bool:
    return paragraphs[at].is_heading and any(map(_opens_chapter, paragraphs[at + 1 : at + 2]))


def prefaces_set_aside(paragraphs: Sequence[Paragraph]) -> Iterator[Paragraph]:
    """Of a book."""
    first_chapter = next((at for at, paragraph in enumerate(paragraphs) if _opens_chapter(paragraph)), 0)
    in_preface = False
    for at, paragraph in enumerate(paragraphs):
        if paragraph.is_heading:
            in_preface = _opens_preface(paragraph) or (in_preface and paragraph.text.lower() != "prologue")
        is_aside = in_preface and at < first_chapter and not paragraph.is_heading
        yield replace(paragraph, role=Role.ASIDE) if is_aside else paragraph


def _opens_chapter(paragraph: Paragraph) -> bool:
    return paragraph.is_heading and NUMBERED.match(one_line(paragraph.text)) is not None


def _opens_preface(paragraph: Paragraph) -> bool:
    return paragraph.is_heading and _PREFACE.fullmatch(one_line(paragraph.text)) is not None
