"""Plain text as blocks: chapters by their look, without Gutenberg's wrapping or a list of contents."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from nlp.names import name_key
from nlp.readers.passages import Block, Role

_START = regex.compile(r"^\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]*\*{3}", regex.M | regex.I)
_END = regex.compile(r"^(?:\*{3} ?)?END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", regex.M | regex.I)
_CREDIT = regex.compile(r"\s*(?:Produced|E-?text prepared|Transcribed) (?:by|from)\b.*(?:\n.*\S.*)*")
_TITLE = regex.compile(r"^Title: *(\S.*)", regex.M)
_PARAGRAPH = regex.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_LINE = regex.compile(r"\S.*")
_COUNT = r"(?:\d+|[IVXLC]+|(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen))"
_DIVISION = rf"(?i:chapter|part|book|act|scene|canto|session) {_COUNT}\b"
_NUMBER = regex.compile(rf"(?:{_DIVISION}|\d{{1,3}}|[IVXLC]+)\.?")
_NUMBERED = regex.compile(rf"{_DIVISION}|(?:\d{{1,3}}|[IVXLC]+)(?:[.:)]\s|\.?$)")
_CHAPTER_LINE = regex.compile(rf"^[ \t]*{_DIVISION}(?:\.|[ .:—-]+\p{{Lu}}.{{0,70}}(?<![.,!?\"”]))?[ \t]*$", regex.M)
_PAGE_NUMBER = regex.compile(r"[. ]{2,}\d+$")
_CONTENTS = regex.compile(r"(?:table of )?contents[.:]?\s*$", regex.I | regex.M)
_PREFACE = regex.compile(r"(?:author'?s )?(?:introduction|preface|foreword|dedication|acknowledge?ments)\.?", regex.I)
_ENTRY = regex.compile(r"[> \t]*(?:[-*+•] |\d{1,3}[.)] |[*_]*\p{Lu}[\w' ]{0,30}[*_]*:[*_]*[ \t])")
_FINISHED = regex.compile(r"""[.!?…。！？]["'”’)」_*]*\s*$""")
_UNWRAPPED = 110
# A book's introduction is its author's. In anything shorter it is as likely to be lore.
_BOOK_SIZE = 50_000


def body(text: str) -> tuple[int, int]:
    """Where the work itself starts and ends."""
    start = 0
    if opening := _START.search(text):
        credit = _CREDIT.match(text, opening.end())
        start = (credit or opening).end()
    closing = _END.search(text, start)
    return start, closing.start() if closing else len(text)


def read_plain(text: str) -> tuple[str | None, list[Block]]:
    """The title, if a Gutenberg header gives one, and the blocks."""
    start, end = body(text)
    title = _TITLE.search(text, 0, start)
    paragraphs = [Block(*found.span()) for found in _PARAGRAPH.finditer(text, start, end)]
    pieces = [piece for block in _without_contents(text, paragraphs) for piece in _at_chapters(text, block)]
    return title[1].strip() if title else None, list(_in_sections(text, pieces))


def split_entries(text: str, block: Block) -> Iterator[Block]:
    """Part the lines that stand alone: list entries, labelled values, paragraphs that are not wrapped."""
    lines = list(regex.finditer(r".+", text, pos=block.start, endpos=block.end))
    is_list = any(_ENTRY.match(line[0]) for line in lines[:2]) and len(lines) > 1
    for at, line in enumerate(lines):
        above = lines[at - 1][0] if at else ""
        is_entry = _ENTRY.match(line[0]) and (is_list or not at or _FINISHED.search(above))
        is_whole = _FINISHED.search(above) and (len(above) > _UNWRAPPED or above.endswith("  "))
        if at and (is_entry or is_whole or above.endswith("**  ")):
            yield replace(block, end=line.start())
            block = replace(block, start=line.start(), role=Role.PARAGRAPH, continues=False)
        if is_entry:
            block = replace(block, role=Role.ITEM)
    yield block


def _at_chapters(text: str, block: Block) -> Iterator[Block]:
    for found in _CHAPTER_LINE.finditer(text, block.start, block.end):
        if text[block.start : found.start()].strip():
            yield replace(block, end=found.start())
        yield Block(found.start(), found.end(), Role.HEADING)
        block = replace(block, start=found.end())
    if text[block.start : block.end].strip():
        yield block


def _in_sections(text: str, blocks: list[Block]) -> Iterator[Block]:
    chapters = (block.start for block in blocks if _NUMBERED.match(_heading(text, block, False) or ""))
    first_chapter = next(chapters, 0) if len(text) > _BOOK_SIZE else 0
    is_airy = any(text.startswith("\n\n\n", block.end) for block in blocks[:-1])
    section, previous, in_preface = "", None, False
    for block in blocks:
        follows_heading = previous is not None and previous.role is Role.HEADING
        set_apart = previous is None or not is_airy or text.count("\n", previous.end, block.start) > 2
        heading = _heading(text, block, set_apart or follows_heading)
        if heading and (follows_heading or ": " not in heading or _NUMBERED.match(heading)):
            section = f"{section} {heading}" if follows_heading and _NUMBER.fullmatch(section) else heading
            in_preface = bool(_PREFACE.fullmatch(heading)) or (in_preface and heading.lower() != "prologue")
            previous = replace(block, role=Role.HEADING, headings=(section,))
            yield previous
            continue
        previous = replace(block, headings=(section,) if section else ())
        if in_preface and block.start < first_chapter:
            yield replace(previous, role=Role.ASIDE)
        elif any(map(str.isalnum, text[block.start : block.end])):
            yield from split_entries(text, previous)


def _heading(text: str, block: Block, set_apart: bool) -> str | None:
    raw = text[block.start : block.end].strip()
    if len(raw) > 90 or "\n" in raw or not raw[0].isalnum():
        return None
    line = " ".join(raw.split())
    if block.role is Role.HEADING or _NUMBER.fullmatch(line):
        return line
    in_title_case = not regex.search(r"(?<!\S)\p{Ll}{5,}|^\p{Ll}", line) and line != line.lower()
    if not in_title_case or line[-1] in '.,;:!?"”':
        return None
    return line if set_apart or _NUMBERED.match(line) else None


def _without_contents(text: str, blocks: list[Block]) -> list[Block]:
    """Drop the list of contents, and the title page before it."""
    marker = next((at for at, block in enumerate(blocks) if _CONTENTS.match(text, block.start, block.end)), None)
    if marker is None:
        return blocks
    last_seen = {_entry_key(found[0]): found.start() for found in _LINE.finditer(text) if len(found[0]) < 100}
    end, listed = marker, 0
    for at, block in enumerate(blocks[marker:], marker):
        lines = [line for line in _LINE.findall(text, block.start, block.end) if not _CONTENTS.match(line)]
        entries = sum(
            last_seen.get(_entry_key(line), 0) >= block.end
            or _PAGE_NUMBER.search(line) is not None
            or (len(lines) > 2 and _NUMBERED.match(line) is not None)
            for line in lines
        )
        if 2 * entries < len(lines):
            break
        end, listed = at + 1, listed + entries
    if not listed:
        return blocks
    sentences = [block for block in blocks[:marker] if _FINISHED.search(text[block.start : block.end])]
    return sentences + blocks[end:]


def _entry_key(line: str) -> str:
    """Equal for an entry and its heading, whether or not the number has a line of its own."""
    line = _PAGE_NUMBER.sub("", line.strip())
    number = _NUMBERED.match(line)
    return name_key(line[number.end() :] if number else line) or name_key(line)
