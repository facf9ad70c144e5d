"""One layer of a note as passages, each of which knows the lines that it came from."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from nlp.readers.markdown import read_markdown
from nlp.readers.obsidian.lines import BULLET, Line
from nlp.readers.obsidian.syntax import shown
from nlp.readers.passages import Passage, Role, gather

_BRACKETED_FIELD = re.compile(r"\[([\w -]{1,40}):: *([^\[\]]*+)\]|\([\w -]{1,40}:: *([^()]*+)\)")
_FIELD = re.compile(r"(?<=[\w*_])::(?=\s)")
_CONTENTS_ENTRY = re.compile(r"\[\[#[^\[\]]*\]\]\s*$")
_LINES = re.compile(r"lines? [\d-]+$")


@dataclass(frozen=True)
class Part:
    passage: Passage
    lines: tuple[Line, ...]


@lru_cache(maxsize=16)  # A line is asked for once for each of its fields.
def rendered(text: str) -> str:
    """With links and Dataview's fields as a reader sees them."""
    text = shown(text)
    if "::" in text:
        text = _BRACKETED_FIELD.sub(lambda found: found[3] or f"{found[1] or ''}: {found[2] or ''}", text)
        text = _FIELD.sub(":", text)
    return text


def read_body(lines: Sequence[Line], stem: str, *, secret: bool) -> tuple[str | None, list[Part]]:
    """The title, if the layer opens with one, and its passages."""
    written = list(_written(lines, secret))
    text = "\n".join(words for _, words in written)
    starts = list(accumulate((len(words) + 1 for _, words in written), initial=0))
    title, blocks = read_markdown(text)
    if secret:
        own = (block for block in blocks if not written[bisect_right(starts, block.start) - 1][0].is_context)
        blocks = [replace(block, secret=True) for block in own]
    parts, end = [], 0
    for passage in gather(text, blocks, "" if title else stem, is_markdown=True):
        first = text.index(passage.text, max(end, starts[_first_line(passage) - 1]))
        end = first + len(passage.text)
        its = tuple(line for line, _ in written[bisect_right(starts, first) - 1 : bisect_right(starts, end - 1)])
        span = f"line {its[0].number}" if len({its[0].number, its[-1].number}) == 1 else "lines {}-{}"
        locator = _LINES.sub(span.format(its[0].number, its[-1].number), passage.locator)
        if any(block.role is not Role.HEADING for block in passage.blocks):
            parts.append(Part(replace(passage, locator=locator), its))
    return title, parts


def _first_line(passage: Passage) -> int:
    return int(passage.locator.rpartition(" ")[2].partition("-")[0])


def _written(lines: Sequence[Line], secret: bool) -> Iterator[tuple[Line, str]]:
    """One blank line stands for any number, so that a passage stays the same when what was dropped from it changes."""
    above: Line | None = None
    blank: Line | None = None
    indents: list[tuple[int, int]] = []  # Of the open items of a list: as typed, and as written here.
    for line in lines:
        if not line.text:
            # What was dropped must not cut its table, list or paragraph in two.
            if not line.is_gap:
                blank = line if blank is None or line.depth < blank.depth else blank
            continue
        if above and blank:
            yield blank, ">" * blank.depth * (not secret)
        text = line.text if _CONTENTS_ENTRY.fullmatch(BULLET.sub("", line.text, 1)) else rendered(line.text)
        while indents and indents[-1][0] >= line.indent:
            indents.pop()
        # An item whose parent is gone would be taken for code.
        indent = indents[-1][1] + min(line.indent - indents[-1][0], 4) if indents else 0
        if BULLET.match(text):
            indents.append((line.indent, indent))
        if indent != line.indent:
            text = " " * indent + text.lstrip()
        yield line, ("> " * line.depth * (not secret)) + text
        above, blank = line, None
