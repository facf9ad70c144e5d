"""A PDF's lines joined into paragraphs, across columns and pages, and its headings found by their type."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import regex

from nlp.readers.passages import Role
from nlp.readers.pdf.hyphens import Spelling
from nlp.readers.pdf.pages import Line, usual_size
from nlp.readers.prose.paragraphs import (
    BULLET,
    CHAPTER_LINE,
    DIVISION_LEVEL,
    LABELLED,
    NUMBER,
    Paragraph,
    could_be_heading,
    is_finished,
    level_by_look,
    looks_like_title,
)
from nlp.readers.prose.sections import has_secret_label, is_secret_label

_LARGER = 1.12
_LONGEST_HEADING = 160
_CONTENTS_ENTRY = regex.compile(r"(?:\. ?){4} ?\w{1,5}$")
# How many lines on either side show where a column's edge is.
_NEARBY = 12


def paragraphs(lines: Sequence[Line]) -> list[Paragraph]:
    setting = _Setting(_with_drop_capitals(lines))
    groups = setting.groups()
    spelling = Spelling([line.text for line in setting.lines])
    found = [_paragraph(group, spelling) for group in groups]
    types = [setting.heading_type(group, each.text) for group, each in zip(groups, found, strict=True)]
    ranks = sorted({each for each in types if each}, reverse=True)
    for at, (paragraph, its_type) in enumerate(zip(found, types, strict=True)):
        if its_type:
            found[at] = replace(paragraph, role=Role.HEADING, level=min(ranks.index(its_type) + 1, DIVISION_LEVEL - 1))
        elif len(ranks) < 2 and len(groups[at]) == 1 and _is_typed_heading(paragraph, found[at + 1 : at + 2]):
            found[at] = replace(paragraph, role=Role.HEADING, level=level_by_look(paragraph.text))
    return found


def _is_typed_heading(paragraph: Paragraph, following: list[Paragraph]) -> bool:
    """In a document that is all in one type."""
    heads_prose = any(is_finished(each.text) for each in following)
    return (
        heads_prose
        and paragraph.role is Role.PARAGRAPH
        and looks_like_title(paragraph.text)
        and ": " not in paragraph.text
    )


def _with_drop_capitals(lines: Sequence[Line]) -> list[Line]:
    joined: list[Line] = []
    for line in lines:
        above = joined[-1] if joined else line
        is_initial = regex.fullmatch(r"\W?\p{Lu}", above.text) and above.size > 1.8 * line.size
        if is_initial and above.page == line.page and above.left < line.left and above.y <= line.y:
            joined[-1] = replace(line, text=above.text + line.text)
        else:
            joined.append(line)
    return joined


def _paragraph(group: list[Line], spelling: Spelling) -> Paragraph:
    parts, turns, length = [], [], 0
    for above, below in pairwise(group):
        parts.append(spelling.ending(above.text, below.text))
        length += len(parts[-1])
        if below.page != above.page:
            turns.append((length, below.page))
    text = "".join(parts) + group[-1].text
    role = Role.ITEM if BULLET.match(text) else Role.PARAGRAPH
    return Paragraph(text, role, secret=any(line.secret for line in group), place=group[0].page, turns=tuple(turns))


class _Setting:
    """How the document is set: its usual type, and the usual distance between lines."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self._size = usual_size(lines)
        self._is_bold = 2 * sum(len(each.text) * each.is_bold for each in lines) > sum(len(each.text) for each in lines)
        steps = Counter(
            round((above.y - below.y) / below.size, 1)
            for above, below in pairwise(lines)
            if _is_under(above, below) and below.text[0].islower() and not is_finished(above.text)
        )
        self._leading = max(steps, key=steps.__getitem__, default=1.2)

    def heading_type(self, group: list[Line], text: str) -> tuple[int, bool] | None:
        line = group[0]
        if line.size >= _LARGER * self._size and len(text) <= _LONGEST_HEADING and not text.endswith((".", ",", "”")):
            return round(line.size), line.is_bold
        is_title = could_be_heading(text) and ": " not in text and not text.startswith("•")
        stands_out = line.size >= _LARGER * self._size or (not self._is_bold and all(each.is_bold for each in group))
        return (round(line.size), line.is_bold) if stands_out and (is_title or NUMBER.fullmatch(text)) else None

    def groups(self) -> list[list[Line]]:
        groups: list[list[Line]] = []
        for at, line in enumerate(self.lines):
            if at and self._runs_on(at, groups[-1]):
                groups[-1].append(line)
            elif (back := self._interrupted(line, groups)) is not None:
                groups.append([*groups.pop(back), line])
            else:
                groups.append([line])
        return groups

    def _interrupted(self, line: Line, groups: list[list[Line]]) -> int | None:
        """The paragraph that footnotes cut off at the foot of the page before."""
        for back in range(-1, -min(len(groups), 8) - 1, -1) if line.text[0].islower() else ():
            last = groups[back][-1]
            if last.size >= line.size:
                is_cut = last.size == line.size and last.page == line.page - 1 and not is_finished(last.text)
                return back if is_cut and back < -1 and last.secret == line.secret else None
        return None

    def _runs_on(self, at: int, group: list[Line]) -> bool:
        above, line = self.lines[at - 1], self.lines[at]
        em = line.size
        is_mid_sentence = line.text[0].islower() and not is_finished(above.text)
        if above.secret != line.secret or abs(above.size - em) > (0.25 if is_mid_sentence else 0.08) * em:
            return False
        if _stands_alone(above.text, len(group) == 1) or (not is_mid_sentence and _begins(above, line)):
            return False
        is_under = _is_under(above, line)
        if is_under and above.y - line.y > (self._leading + (1.2 if is_mid_sentence else 0.25)) * em:
            return False
        if is_mid_sentence or (above.page == line.page and abs(above.y - line.y) < em / 2 and line.left > above.left):
            return True
        if above.is_bold != line.is_bold and (len(group) == 1 or is_finished(above.text)):
            return False
        if em >= _LARGER * self._size and not is_finished(above.text):
            return is_under
        # Had the next word fitted on the line above, it would be there.
        word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
        if self._edges(at - 1)[1] - above.right > word + (1 if is_finished(above.text) else 3) * em:
            return False
        if not is_finished(above.text) and not above.text.endswith(":"):
            return True
        # The lines of a list's item, or of a quotation set apart, are all indented alike.
        is_hanging = BULLET.match(group[0].text) or (len(group) > 1 and abs(line.left - above.left) < 1)
        is_indented = line.left - self._edges(at)[0] > 0.6 * em and not is_hanging
        is_reply = above.text[-1] in '”"' and line.text[0] in '“"'
        return not (is_indented or is_reply or LABELLED.match(line.text))

    def _edges(self, at: int) -> tuple[float, float]:
        """Of the column that a line is in."""
        line = self.lines[at]
        nearby = self.lines[max(0, at - _NEARBY) : at + _NEARBY]
        column = [
            each for each in nearby if each.page == line.page and each.left <= line.right and line.left <= each.right
        ]
        column = [each for each in column if abs(each.size - line.size) < 0.1 * line.size] or [line]
        # With no full line to go by, a column is taken to hold thirty letters at least.
        left = min(each.left for each in column)
        return left, max(left + 14 * line.size, *(each.right for each in column))


def _is_under(above: Line, below: Line) -> bool:
    return above.page == below.page and above.y - below.y > below.size / 2


def _stands_alone(text: str, is_first: bool) -> bool:
    return bool(
        _CONTENTS_ENTRY.search(text[-30:]) or (is_first and (CHAPTER_LINE.match(text) or is_secret_label(text)))
    )


def _begins(above: Line, line: Line) -> bool:
    text = line.text
    is_item = text.startswith("•") or (BULLET.match(text) and (is_finished(above.text) or above.text.endswith(":")))
    return bool(is_item or CHAPTER_LINE.match(text) or is_secret_label(text) or has_secret_label(text))
