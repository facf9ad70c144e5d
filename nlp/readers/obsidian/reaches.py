"""Where a section, a callout or a block ends. In doubt it runs on, since what it holds is secret."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from nlp.readers.obsidian.lines import BULLET, Line

_FIELD = re.compile(r"\*\*[^*]{1,40}(?::\*\*|\*\*:)|[\w -]{1,40}::")


@dataclass(frozen=True)
class Reach:
    """Two that are equal end together if one begins inside the other."""

    over: Literal["section", "callout", "block", "row"]
    level: int = 0

    def end(self, lines: Sequence[Line], at: int) -> int:
        first = lines[at]
        if self.over == "row":
            return at + 1
        ends = (end for end, line, is_after_blank in _following(lines, at) if self._ends(first, line, is_after_blank))
        return next(ends, len(lines))

    def _ends(self, first: Line, line: Line, is_after_blank: bool) -> bool:
        # A line that only lacks its > still belongs to the quotation.
        leaves = line.depth < first.depth and (is_after_blank or not line.text.strip() or bool(line.level))
        if self.over == "section":
            # An infobox's title is a heading, but not one of the note's.
            return leaves or (0 < line.level <= self.level and line.depth <= first.depth)
        if self.over == "callout" and first.depth:
            return leaves
        return _ends_block(first, line, is_after_blank)


def _following(lines: Sequence[Line], at: int) -> Iterator[tuple[int, Line, bool]]:
    """Each later line, and whether a blank one comes just before it."""
    is_after_blank = False
    for later in range(at + 1, len(lines)):
        line = lines[later]
        if not line.is_gap:
            yield later, line, is_after_blank
            is_after_blank = not line.text.strip()


def _ends_block(first: Line, line: Line, is_after_blank: bool) -> bool:
    """A block is a list's item with those under it, or a paragraph with the list that it leads to."""
    if not line.text.strip() or line.indent > first.indent or (line.depth > first.depth and not is_after_blank):
        return False
    if BULLET.match(line.text):
        return BULLET.match(first.text) is not None
    return bool(line.level) or is_after_blank or _FIELD.match(line.text) is not None
