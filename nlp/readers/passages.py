"""A reader's blocks, cut and gathered into passages of a size that suits search."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum
from typing import Literal

import regex

# In characters, since not every script has spaces: about 40, 100 and 160 words of English.
_SHORT, _USUAL, _LONG = 240, 600, 950
_LONGEST_HEADING = 120
_CUTS = (
    regex.compile(
        r"""(?<!\b(?:\p{Lu}|Mrs?|Ms|Dr|St|Mt|Capt|Prof))[.!?…]["'”’)\]*_]*+(?=\s+[^\s\p{Ll}])"""
        r"""|[。！？।؟][」』”]?"""
    ),
    regex.compile(r"[;:；]\s"),
    regex.compile(r"\s"),
)


class Role(Enum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"  # An entry of a list, or a `Label: value` line.
    ASIDE = "aside"  # Worth finding by search, but not prose: a table, an author's preface.


@dataclass(frozen=True)
class Block:
    """A stretch of text with one role. `continues` marks the later pieces of one that had to be cut."""

    start: int
    end: int
    role: Role = Role.PARAGRAPH
    headings: tuple[str, ...] = ()
    continues: bool = False
    secret: bool = False


@dataclass(frozen=True)
class Passage:
    """A verbatim slice of a file. Its blocks count from its own start; with none it is one paragraph."""

    text: str
    locator: str
    is_prose: bool = True
    is_markdown: bool = False
    blocks: tuple[Block, ...] = ()
    stem: str = ""  # The file's name, if it has no title: such a note is often about what it is called.
    secret: bool = False  # For the GM only, however the rest of the file is imported.
    # Of a message: who sent it, when, and with whose authority where that is less than the source's.
    speaker: str | None = None
    said_at: datetime | None = None
    voice: Literal["GM", "PLAYER", "SYSTEM"] | None = None


def gather(text: str, blocks: Iterable[Block], stem: str, *, is_markdown: bool) -> tuple[Passage, ...]:
    groups: list[list[Block]] = []
    for block in blocks:
        for piece in _cut(text, block):
            if groups and _belongs(text, groups[-1], piece):
                groups[-1].append(piece)
            else:
                groups.append([piece])
    breaks = [found.end() for found in regex.finditer("\n", text)]
    return tuple(_passage(text, group, breaks, stem, is_markdown) for group in groups)


def _cut(text: str, block: Block) -> Iterator[Block]:
    start, continues = block.start, block.continues
    while start < block.end:
        end = _cut_point(text, start, block.end)
        piece = text[start:end]
        if piece.strip():
            first, last = end - len(piece.lstrip()), start + len(piece.rstrip())
            yield replace(block, start=first, end=last, continues=continues)
            continues = True
        start = end


def _cut_point(text: str, start: int, end: int) -> int:
    if end - start <= _LONG:
        return end
    # Aiming at half of what is left avoids a stub at the end.
    aim = start + min((end - start) // 2, _USUAL)
    reach = min(end, start + 2 * _LONG)
    for pattern in _CUTS:
        if cuts := [found.end() for found in pattern.finditer(text, start + 1, reach)]:
            return min(cuts, key=lambda cut: abs(cut - aim))
        if end - start <= 2 * _LONG:
            return end
    return aim


def _belongs(text: str, group: list[Block], block: Block) -> bool:
    first, last = group[0], group[-1]
    size = block.end - first.start
    # What a reader left out must not come back in between two blocks.
    if size > 3 * _LONG or block.secret != last.secret or text[last.end : block.start].strip(" \t\n>"):
        return False
    if last.role is Role.HEADING:
        # A chapter's number and its title, or a heading and the first one under it.
        return " ".join(block.headings).startswith(" ".join(last.headings))
    if block.role is Role.HEADING or (block.role is Role.ASIDE) != (last.role is Role.ASIDE):
        return False
    either_is_short = min(last.end - first.start, 2 * (block.end - block.start)) < _SHORT
    return block.headings == last.headings and size <= (_LONG if either_is_short else _USUAL)


def _passage(text: str, group: list[Block], breaks: list[int], stem: str, is_markdown: bool) -> Passage:
    start, end = group[0].start, group[-1].end
    first, last = bisect_right(breaks, start) + 1, bisect_right(breaks, end - 1) + 1
    lines = f"line {first}" if first == last else f"lines {first}-{last}"
    section = " > ".join(heading[:_LONGEST_HEADING] for heading in group[-1].headings[-2:] if heading)
    return Passage(
        text=text[start:end],
        locator=f"{section}, {lines}" if section else lines,
        is_prose=any(block.role in (Role.PARAGRAPH, Role.ITEM) for block in group),
        is_markdown=is_markdown,
        stem=stem,
        secret=group[0].secret,
        blocks=tuple(replace(block, start=block.start - start, end=block.end - start) for block in group),
    )
