"""Markdown as blocks, without front matter, code, comments or links to its own headings."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

import regex
from markdown_it import MarkdownIt
from markdown_it.token import Token

from nlp.readers.passages import Block, Role
from nlp.readers.plain import body, split_entries
from nlp.readers.wording import wording

_FRONT_MATTER = regex.compile(r"\A\s*(---|\+\+\+)[ \t]*\n(?=\S).*?^(?:\1|\.\.\.)[ \t]*$", regex.S | regex.M)
_UNSHOWN = regex.compile(r"<!--.*?(?:-->|\Z)|%%.*?%%|<(script|style|pre)\b.*?</\1>", regex.S | regex.I)
_CONTENTS_ENTRY = regex.compile(r"[\d.\s]*(?:\[[^\]]*\]\(#[^)]*\)|\[\[#[^\]]*\]\])|\[\[?_?TOC_?\]\]?")
_CONTENTS = regex.compile(r"(?:table of )?contents:?", regex.I)
_TABLE_ROW = regex.compile(r"^[> \t]*\||\|[ \t]*$|-\|-", regex.M)
_INLINE_CODE = regex.compile(r"`[^`\n]+`")
# Enough of a block to tell whether it says anything, however long it runs.
_OPENING = 2000
_PARSER = MarkdownIt("commonmark").enable("table").disable("inline")


def read_markdown(text: str) -> tuple[str | None, list[Block]]:
    """The title, if the note opens with one, and the blocks."""
    start, end = body(text)
    if front := _FRONT_MATTER.match(text):
        start = max(start, front.end())
    source = text[start:end]
    lines = list(accumulate((len(line) + 1 for line in source.split("\n")), initial=start))
    tokens = [token for token in _PARSER.parse(source) if token.map]
    unshown = _unshown(text, tokens, lines, end)

    blocks: list[Block] = []
    outline: dict[int, str] = {}
    title = None
    for token, block in _leaves(tokens, lines, end):
        for shown in _around(block, unshown):
            words = _opening_words(text, shown)
            if shown.role is Role.HEADING and not shown.continues:
                level = int(token.tag[1])
                words = words if any(map(str.isalnum, words)) else ""
                outline = {above: name for above, name in outline.items() if above < level} | {level: words}
                if level == 1 and not blocks:
                    title = words
            if any(map(str.isalnum, words)):
                placed = replace(shown, headings=tuple(outline.values()))
                blocks.extend(_refined(text, placed))
    return title, _without_contents(text, blocks)


def _opening_words(text: str, block: Block) -> str:
    return wording(text[block.start : min(block.end, block.start + _OPENING)], is_markdown=True).text


def _leaves(tokens: list[Token], lines: list[int], end: int) -> Iterator[tuple[Token, Block]]:
    roles = {"heading_open": Role.HEADING, "table_open": Role.ASIDE, "html_block": Role.PARAGRAPH}
    for at, token in enumerate(tokens):
        role = roles.get(token.type)
        if token.type == "paragraph_open" and not _CONTENTS_ENTRY.fullmatch(tokens[at + 1].content):
            role = Role.ITEM if at and tokens[at - 1].type == "list_item_open" else Role.PARAGRAPH
        if role and token.map:
            yield token, Block(lines[token.map[0]], min(lines[token.map[1]], end), role)


def _unshown(text: str, tokens: list[Token], lines: list[int], end: int) -> list[tuple[int, int]]:
    """Where the comments are. One that is opened inside code is no comment."""
    visible = list(_INLINE_CODE.sub(lambda found: " " * len(found[0]), text[:end]))
    for token in tokens:
        if token.type in ("fence", "code_block") and token.map:
            first, last = lines[token.map[0]], min(lines[token.map[1]], end)
            visible[first:last] = " " * (last - first)
    return [found.span() for found in _UNSHOWN.finditer("".join(visible), lines[0])]


def _around(block: Block, unshown: list[tuple[int, int]]) -> Iterator[Block]:
    for start, end in unshown:
        if start < block.end and end > block.start:
            if start > block.start:
                yield replace(block, end=start)
            block = replace(block, start=end, continues=start > block.start)
    if block.start < block.end:
        yield block


def _refined(text: str, block: Block) -> Iterator[Block]:
    if block.role is Role.PARAGRAPH and _TABLE_ROW.search(text[block.start : block.end]):
        yield replace(block, role=Role.ASIDE)  # Obsidian shows tables that CommonMark does not.
    elif block.role in (Role.PARAGRAPH, Role.ITEM):
        yield from split_entries(text, block)
    else:
        yield block


def _without_contents(text: str, blocks: list[Block]) -> list[Block]:
    """A chest has contents too, so an entry goes only if it names a heading."""
    headings = {block.headings[-1] for block in blocks if block.headings}
    return [
        block
        for block in blocks
        if not (block.headings and _CONTENTS.fullmatch(block.headings[-1]))
        or _opening_words(text, block) not in headings
    ]
