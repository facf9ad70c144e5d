"""Lines without plugins' code, placeholders, or the headings, callouts and tables that these leave empty."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from nlp.readers.obsidian.lines import BULLET, CALLOUT, Line
from nlp.readers.obsidian.placeholders import line_key
from nlp.readers.obsidian.syntax import shown
from nlp.readers.obsidian.tables import cells, is_divider

_BRACKETS = r"\[(?:\\.|[^\[\]\\]|\[(?:\\.|[^\[\]\\])*+\])*+\]"
_PLUGIN = re.compile(
    r"(`++) ?(?:\$?=|(?:INPUT|VIEW|BUTTON)\[|(?:dice[\w+-]*|button|encounter)[:-]).*?(?:\1|$)"
    rf"|\b(?:INPUT|VIEW|BUTTON)(?:{_BRACKETS})+|\{{\{{[^{{}}]*+\}}\}}"
)
_PLUGINS = re.compile(r"\b(?:dataviews?|meta.?bind|templater)\b", re.I)
_INSTRUCTION = re.compile(r"\b(?:remove|delete) (?:me|this)\b", re.I)
_TAGS = "span|font|div|center|p|b|i|u|s|em|strong|small|big|sup|sub|mark|a|img|details|summary|section|iframe|h[1-6]"
_MARKUP = re.compile(rf"</?(?:{_TAGS})(?:\s[^<>]*+)?/?>|\s\^[\w-]+$|!\[[^\[\]]*+\]\(\w+:[^()]*+\)", re.I)
_LEFT_EMPTY = re.compile(r"""(?<!\S)(?:""|\(\s*\)|\*\*\*\*)(?!\S)""")
_TAG_LINE = re.compile(r"(?:[Tt]ags::? ?)?(?:#[^\W\d][\w/-]*+[ ,]*+)+")
_BARE_LABEL = re.compile(r"[*_]{0,4}[^:.!?|]{1,60}?(?:[*_]{0,4}::?[*_]{0,4})|\*\*[^*.!?]{1,60}\*\*")
_UNFILLED = re.compile(r"\W*(?:tbd|tba|todo|n/a|wip|placeholder|lorem ipsum.*)\W*", re.I)


def tidy(lines: Sequence[Line], placeholders: frozenset[str]) -> list[Line]:
    """What is dropped leaves a gap, so that the rest keeps its place."""
    filled: list[Line] = []
    for is_table, run in groupby(_without_instructions(lines), key=_is_row):
        rows = list(run)
        if is_table and any(is_divider(line.text) for line in rows):
            filled += _table(rows, placeholders)
        else:
            filled += [_filled(line, placeholders) for line in rows]
    return _without_empty_titles(filled)


def _is_row(line: Line) -> bool:
    return "|" in line.text and (line.text.lstrip().startswith("|") or len(cells(line.text)) > 1)


def _without_instructions(lines: Sequence[Line]) -> Iterator[Line]:
    """A template's callout that asks to be removed."""
    is_within = False
    for line in lines:
        if callout := CALLOUT.match(line.text):
            is_within = _INSTRUCTION.search(callout[2]) is not None
        is_within = is_within and bool(line.text) and not line.level
        yield _gap(line) if is_within else line


def _gap(line: Line) -> Line:
    return Line(line.number, line.depth, "", is_gap=True)


def _says_something(text: str) -> bool:
    return any(map(str.isalnum, shown(text))) and not _UNFILLED.fullmatch(text)


def _filled(line: Line, placeholders: frozenset[str]) -> Line:
    if not line.text.strip() or line.text == "---":
        return line if line.text == "" else replace(line, text="")
    if line_key(line.text) in placeholders:
        return _gap(line)
    text, computed = _PLUGIN.subn("", line.text)
    # Such a heading is the note's own name, or a frame around a plugin's output.
    if line.level and (computed or _PLUGINS.search(text)):
        return replace(line, text="#" * line.level)
    text = _MARKUP.sub("", text)
    text = _LEFT_EMPTY.sub("", text) if computed else text
    words = line_key(text)
    is_frame = computed and _BARE_LABEL.fullmatch(words.rstrip(" |"))
    if is_frame or _TAG_LINE.fullmatch(words) or not (line.level or _says_something(words)):
        return _gap(line)
    return line if text == line.text else replace(line, text=text)


def _table(rows: list[Line], placeholders: frozenset[str]) -> Iterator[Line]:
    frame = {at + step for at, line in enumerate(rows) if is_divider(line.text) for step in (-1, 0)}
    cleaned = [replace(line, text=_MARKUP.sub("", _PLUGIN.sub("", line.text))) for line in rows]
    kept = set()
    for at, line in enumerate(rows):
        if at not in frame and line_key(line.text) not in placeholders:
            its = cells(cleaned[at].text)
            is_labelled = len(cells(line.text)) > 1 and (_PLUGIN.search(line.text) or its[0].startswith("**"))
            if sum(map(_says_something, its)) > bool(is_labelled):
                kept.add(at)
    return (line if at in kept or (kept and at in frame) else _gap(line) for at, line in enumerate(cleaned))


def _without_empty_titles(lines: list[Line]) -> list[Line]:
    """From the end, so that each title knows what is left beneath it."""
    kept: list[Line] = []
    below: Line | None = None  # The next line that is left.
    for at in range(len(lines) - 1, -1, -1):
        line = lines[at]
        if line.text:
            after = lines[at + 1] if at + 1 < len(lines) else None
            callout = CALLOUT.match(line.text)
            if (
                callout
                and not (after and (after.depth >= max(line.depth, 1) or after.text or after.is_gap))
                and "]-" not in line.text
            ):
                line = replace(line, text=callout[2])  # Its title is all that it says.
            elif _is_empty_title(line, below, lines, at):
                line = _gap(line)
            if line.text:
                below = line
        kept.append(line)
    return kept[::-1]


def _is_empty_title(line: Line, below: Line | None, lines: list[Line], at: int) -> bool:
    if not (line.level or CALLOUT.match(line.text) or _BARE_LABEL.fullmatch(line_key(line.text))):
        return False
    is_label = not (line.level or CALLOUT.match(line.text))
    if is_label and ":" not in line.text:
        return False
    if below is None or (line.depth and not is_label and not _are_in_one_quotation(lines, at, below)):
        return True
    if line.level:
        return 0 < below.level <= line.level and below.depth <= line.depth
    if is_label:
        is_sibling = BULLET.match(line.text) and BULLET.match(below.text) and below.indent <= line.indent
        return bool(below.level or is_sibling)
    return False


def _are_in_one_quotation(lines: list[Line], at: int, below: Line) -> bool:
    for later in range(at + 1, len(lines)):
        line = lines[later]
        if line.number >= below.number:
            return line.depth >= lines[at].depth or (later == at + 1 and not line.level)
        if line.depth < lines[at].depth and not line.is_gap:
            break
    return False
