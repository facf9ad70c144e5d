"""Plain text as blocks: chapters by their look, without Gutenberg's wrapping or a list of contents."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from nlp.readers.passages import Block, Role
from nlp.readers.prose import matter
from nlp.readers.prose.matter import body
from nlp.readers.prose.paragraphs import (
    BULLET,
    CHAPTER_LINE,
    LABELLED,
    LONGEST_HEADING,
    NUMBER,
    NUMBERED,
    Paragraph,
    has_words,
    is_finished,
    level_by_look,
    looks_like_title,
    one_line,
)
from nlp.readers.prose.sections import Hides, has_secret_label, is_secret_label, outlined, with_secrets_marked
from nlp.readers.secrecy import is_secret_heading

__all__ = ["body", "read_plain", "split_entries"]

_PARAGRAPH = regex.compile(r"\S.*(?:\n[^\S\n]*+\S.*)*")
_LINE = regex.compile(r"\S(?:.*\S)?")
# "## Title", "== Title ==", or a title over a row of equals signs or hyphens.
_MARKED = regex.compile(
    r"^(?:(?P<rank>#{1,6}) +\S.{0,90}|(?P<rank>={2,6}) *[^=\s].{0,90}=="
    r"|(?<!\S[^\S\n]*\n)\w.{0,90}\n(?P<rule>=|-)(?P=rule){2,}+)[^\S\n]*$",
    regex.M,
)
_FRAMED = regex.compile(
    r"([-*~=]{2,}+|\[(?!Illustration|Footnote|Sidenote)) ?(?P<title>\p{L}[^*\[\]]{0,90}?) ?(?:\1|\])"
)
_UNWRAPPED = 110


def read_plain(text: str, hides: Hides = is_secret_heading) -> tuple[str | None, list[Block]]:
    """The title, if a Gutenberg header gives one, and the blocks."""
    start, end = body(text)
    title = matter.gutenberg_title(text, start)
    spaced = [Paragraph(found[0].rstrip(), place=found.start()) for found in _PARAGRAPH.finditer(text, start, end)]
    pieces = [piece for paragraph in matter.without_contents(spaced) for piece in _at_headings(paragraph)]
    paragraphs = list(with_secrets_marked(list(_by_look(text, pieces)), hides))
    if start or len(text) > matter.BOOK_SIZE:
        paragraphs = matter.without_title_page(paragraphs, title)
    if end - start > matter.BOOK_SIZE:
        paragraphs = list(matter.prefaces_set_aside(paragraphs))
    return title, [
        Block(each.place, each.place + len(each.text), each.role, each.headings, secret=each.secret)
        for each in outlined(paragraphs, is_flat=True)
    ]


def split_entries(text: str, block: Block) -> Iterator[Block]:
    """Part the lines that stand alone: list entries, labelled values, paragraphs that are not wrapped."""
    lines = list(regex.finditer(r".+", text, pos=block.start, endpos=block.end))
    is_list = any(_is_entry(line[0]) for line in lines[:2]) and len(lines) > 1
    for at, line in enumerate(lines):
        above = lines[at - 1][0] if at else ""
        is_entry = _is_entry(line[0]) and (is_list or not at or is_finished(above))
        is_whole = is_finished(above) and (len(above) > _UNWRAPPED or above.endswith("  "))
        if at and (is_entry or is_whole or above.endswith("**  ")):
            yield replace(block, end=line.start())
            block = replace(block, start=line.start(), role=Role.PARAGRAPH, continues=False)
        if is_entry:
            block = replace(block, role=Role.ITEM)
    yield block


def _is_entry(line: str) -> bool:
    return bool(BULLET.match(line) or LABELLED.match(line))


def _at_headings(paragraph: Paragraph) -> Iterator[Paragraph]:
    """Part it at the lines that are headings, or begin a secret, with or without a blank line around them."""
    text, start = paragraph.text, 0
    for line in _LINE.finditer(text):
        if line.start() < start:
            continue
        end, level = line.end(), 0
        if marked := _MARKED.match(text, line.start()):
            end, level = marked.end(), len(marked["rank"]) if marked["rank"] else 1 + (marked["rule"] == "-")
        elif CHAPTER_LINE.fullmatch(line[0]) or _stands_for_secrets(text, line):
            level = level_by_look(line[0])
        elif (framed := _FRAMED.fullmatch(line[0])) and looks_like_title(framed["title"]) and ":" not in line[0]:
            level = level_by_look(framed["title"])
        elif not has_secret_label(line[0]):
            continue
        yield from _piece(paragraph, start, line.start())
        start = end if level else line.start()
        if level:
            yield Paragraph(text[line.start() : end], Role.HEADING, level, place=paragraph.place + line.start())
    yield from _piece(paragraph, start, len(text))


def _stands_for_secrets(text: str, line: regex.Match[str]) -> bool:
    """The last word of a wrapped sentence may be "secrets." too."""
    is_wrapped = (
        line.start() and line[0][0].islower() and not is_finished(text[max(0, line.start() - 40) : line.start()])
    )
    return not is_wrapped and is_secret_label(line[0])


def _piece(paragraph: Paragraph, start: int, end: int) -> Iterator[Paragraph]:
    text = paragraph.text[start:end]
    if has_words(text):
        yield Paragraph(text.strip(), place=paragraph.place + end - len(text.lstrip()))


def _by_look(text: str, pieces: list[Paragraph]) -> Iterator[Paragraph]:
    is_airy = any(text.startswith("\n\n\n", piece.place + len(piece.text)) for piece in pieces[:-1])
    end, follows_heading = None, False
    for piece in pieces:
        set_apart = end is None or not is_airy or text.count("\n", end, piece.place) > 2
        end = piece.place + len(piece.text)
        if not piece.is_heading and _is_heading(piece.text, set_apart, follows_heading):
            piece = replace(piece, role=Role.HEADING, level=level_by_look(one_line(piece.text)))
        follows_heading = piece.is_heading
        if piece.is_heading:
            yield piece
            continue
        # A paragraph that marks itself secret is so to its end, however many lines stand alone in it.
        is_secret = has_secret_label(piece.text)
        for block in split_entries(text, Block(piece.place, end)):
            is_secret = is_secret and (block.start == piece.place or not LABELLED.match(text, block.start))
            yield Paragraph(text[block.start : block.end].rstrip(), block.role, secret=is_secret, place=block.start)


def _is_heading(raw: str, set_apart: bool, follows_heading: bool) -> bool:
    if len(raw) > LONGEST_HEADING or "\n" in raw or has_secret_label(raw):
        return False
    line = one_line(raw)
    if NUMBER.fullmatch(line):
        return True
    return looks_like_title(line) and bool(follows_heading or NUMBERED.match(line) or (set_apart and ": " not in line))
