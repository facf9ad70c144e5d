"""A note parted into what anyone may read and what is for the GM, before anything else reads it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from nlp.readers.obsidian.lines import BULLET, CALLOUT, Line
from nlp.readers.obsidian.meanings import is_concealed
from nlp.readers.obsidian.syntax import shown
from nlp.readers.obsidian.tables import cells, is_divider, row
from nlp.readers.rules import Rules
from nlp.readers.secrecy import is_secret_heading, suggests_secrets
from nlp.readers.selectors import squashed, tag_key

_MARKUP = re.compile(r"<[^<>]*>|`[^`]*`")
_LABEL = re.compile(r"[^\w*]*(?:\*\*([^*]{1,60})\*\*|([^:.!?|]{1,40}):(?!/))[:*_\s]*(.*)")
_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
_REMARK = re.compile(r"\(([^()]{2,})\)[*_.\s]*$")
_LOOSE_HEADING = re.compile(r"\s*(?:[-*+]\s+)?(#{1,6})(?!#)\s*(\S.*)|\s*<h([1-6])\b[^<>]*>(.*)", re.I)
_LOWEST = 7


@dataclass(frozen=True)
class Layers:
    public: list[Line]
    # With the open headings too, which say where its text is.
    secret: list[Line]
    has_secrets: bool


def part(lines: Sequence[Line], rules: Rules) -> Layers:
    public: list[Line] = []
    secret: list[Line] = []
    has_secrets, hidden_until = False, 0
    columns: list[int] = []
    for at, line in enumerate(lines):
        # One secret stretch can begin inside another and outlast it.
        hidden_until = max(hidden_until, _secret_end(lines, at, rules))
        if "|" not in line.text:
            columns = []
        elif at + 1 < len(lines) and is_divider(lines[at + 1].text):
            columns = [column for column, cell in enumerate(cells(line.text)) if _hides(cell, rules)]
        if at < hidden_until:
            has_secrets |= not line.level and (line.is_gap or any(map(str.isalnum, line.text)))
            secret.append(line)
            public.append(Line(line.number, 0, ""))
        elif columns:
            has_secrets = True
            secret.append(line)
            kept = [cell for column, cell in enumerate(cells(line.text)) if column not in columns]
            public.append(replace(line, text=row(kept), comment=""))
        else:
            public.append(replace(line, comment="") if line.comment else line)
            is_context = line.level and not line.depth
            if is_context or not line.comment:
                secret.append(line if is_context else Line(line.number, 0, ""))
        if line.comment:
            has_secrets = True
            secret.append(Line(line.number, 0, line.comment))
    return Layers(public, secret if has_secrets else [], has_secrets)


def _secret_end(lines: Sequence[Line], at: int, rules: Rules) -> int:
    """Where the GM-only text that begins at this line ends, or 0 if none does."""
    line = lines[at]
    if not line.text.strip():
        return 0
    text = shown(_MARKUP.sub("", line.text))
    bullet = BULLET.match(text)
    words = text[bullet.end() :].lstrip("> ") if bullet else text.strip()
    is_tagged = "#" in text and any(rules.hides_tag(tag_key(tag)) for tag in _TAG.findall(text))
    if callout := CALLOUT.match(words):
        is_secret = suggests_secrets(callout[1]) or _hides(callout[1], rules) or _hides(callout[2], rules)
        return _callout_end(lines, at) if is_secret or is_tagged else 0
    if heading := _LOOSE_HEADING.match(line.text):
        is_heading = line.level or not _TAG.match(words) or " " in words
        if is_heading and (is_tagged or _hides(shown(_MARKUP.sub("", heading[2] or heading[4])), rules)):
            return _section_end(lines, at, len(heading[1]) if heading[1] else int(heading[3]))
        if line.level:
            return 0
    if "|" in text and _hides(cells(text)[0], rules) and not (at + 1 < len(lines) and is_divider(lines[at + 1].text)):
        return at + 1
    label = _LABEL.match(words)
    if label and _hides(label[1] or label[2], rules):
        return _block_end(lines, at) if bullet or label[3] else _section_end(lines, at, _LOWEST)
    if not bullet and len(words) <= 30 and words[:1].isupper() and words[-1].isalpha() and is_secret_heading(words):
        return _section_end(lines, at, _LOWEST)
    remark = _REMARK.search(words[-300:]) if ")" in words else None
    return _block_end(lines, at) if is_tagged or (remark and rules.hides_heading(remark[1])) else 0


def _hides(label: str, rules: Rules) -> bool:
    if rules.hides_heading(label) or rules.secret.has_field(label):
        return True
    return (
        is_concealed(squashed(label))
        and not label.lower().startswith(("hidden", "private"))
        and not (rules.public.has_field(label) or squashed(label) in map(squashed, rules.public.headings))
    )


def _following(lines: Sequence[Line], at: int) -> Iterator[tuple[int, Line, bool]]:
    """Each later line, and whether a blank one comes just before it."""
    is_after_blank = False
    for later in range(at + 1, len(lines)):
        line = lines[later]
        if not (line.is_gap and line.depth < lines[at].depth):
            yield later, line, is_after_blank
            is_after_blank = not line.text.strip() and (is_after_blank or not line.is_gap)


def _leaves(line: Line, depth: int, is_after_blank: bool) -> bool:
    """Whether it is outside a quotation of that depth. A line that only lacks its > still belongs to it."""
    return line.depth < depth and (is_after_blank or not line.text.strip() or bool(line.level))


def _callout_end(lines: Sequence[Line], at: int) -> int:
    if not lines[at].depth:
        return _block_end(lines, at)
    return next(
        (end for end, line, after in _following(lines, at) if _leaves(line, lines[at].depth, after)), len(lines)
    )


def _section_end(lines: Sequence[Line], at: int, level: int) -> int:
    depth = lines[at].depth
    for end, line, is_after_blank in _following(lines, at):
        # An infobox's title is a heading, but not one of the note's.
        if (0 < line.level <= level and line.depth <= depth) or _leaves(line, depth, is_after_blank):
            return end
    return len(lines)


def _block_end(lines: Sequence[Line], at: int) -> int:
    """Of a list's item with those under it, or of a paragraph with the list that it leads to."""
    first = lines[at]
    is_item = BULLET.match(first.text) is not None
    for end, line, is_after_blank in _following(lines, at):
        if not line.text.strip() or line.indent > first.indent or (line.depth > first.depth and not is_after_blank):
            continue
        if line.level or (is_item if BULLET.match(line.text) else is_after_blank or _is_field(line.text)):
            return end
    return len(lines)


def _is_field(text: str) -> bool:
    return re.match(r"\*\*[^*]{1,40}(?::\*\*|\*\*:)|[\w -]{1,40}::", text) is not None
