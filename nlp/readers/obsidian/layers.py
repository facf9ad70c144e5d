"""A note parted into what anyone may read and what is for the GM, before anything else reads it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from nlp.readers.obsidian.kinds import is_place_word
from nlp.readers.obsidian.lines import BULLET, CALLOUT, Line
from nlp.readers.obsidian.meanings import is_concealed
from nlp.readers.obsidian.reaches import Reach
from nlp.readers.obsidian.syntax import shown
from nlp.readers.obsidian.tables import cells, is_divider, row
from nlp.readers.rules import Rules
from nlp.readers.secrecy import is_secret_heading, suggests_secrets
from nlp.readers.selectors import squashed, tag_key

_MARKUP = re.compile(r"<[^<>]*>|`[^`]*`")
_LABEL = re.compile(r"[^\w*]*(?:\*\*([^*]{1,60})\*\*|([^:.!?|]{1,40}):(?!/))[:*_\s]*(.*)")
_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
_REMARK = re.compile(r"\(((?:[^()]|\([^()]*\)){2,}+)\)[*_.\s]*$")
_LOOSE_HEADING = re.compile(r"\s*(?:[-*+]\s+)?(#{1,6})(?!#)\s*(\S.*)|\s*<h([1-6])\b[^<>]*>(.*)", re.I)
_SECRET_LABEL = re.compile(r"\W*(?:secret|[gd]m)(?:[ _-]\w+){1,2}\W*", re.I)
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
    ends: dict[tuple[Reach, int], int] = {}
    for at, line in enumerate(lines):
        # One secret stretch can begin inside another and outlast it.
        if line.text.strip() and (reach := _opening(lines, at, rules)) and at >= ends.get((reach, line.depth), 0):
            ends[reach, line.depth] = reach.end(lines, at)
            hidden_until = max(hidden_until, ends[reach, line.depth])
        if "|" not in line.text:
            columns = []
        elif at + 1 < len(lines) and is_divider(lines[at + 1].text):
            columns = [column for column, cell in enumerate(cells(line.text)) if _hides(cell, rules)]
        if at < hidden_until:
            has_secrets |= not line.level and (line.is_gap or any(map(str.isalnum, line.text)))
            secret.append(line)
            public.append(Line(line.number, line.depth, "", is_gap=line.is_gap or bool(line.text.strip())))
        elif columns:
            has_secrets = True
            secret.append(line)
            kept = [cell for column, cell in enumerate(cells(line.text)) if column not in columns]
            public.append(replace(line, text=row(kept), comment=""))
        else:
            public.append(replace(line, comment="") if line.comment else line)
            is_context = line.level and not line.depth
            if is_context or not line.comment:
                secret.append(replace(line, is_context=True) if is_context else Line(line.number, 0, ""))
        if line.comment:
            has_secrets = True
            secret.append(Line(line.number, 0, line.comment))
    return Layers(public, secret if has_secrets else [], has_secrets)


def _opening(lines: Sequence[Line], at: int, rules: Rules) -> Reach | None:
    """How far the GM-only text reaches that begins at this line, if any does."""
    line = lines[at]
    text = shown(_MARKUP.sub("", line.text))
    bullet = BULLET.match(text)
    words = text[bullet.end() :].lstrip("> ") if bullet else text.strip()
    is_tagged = "#" in text and any(rules.hides_tag(tag_key(tag)) for tag in _TAG.findall(text))
    if callout := CALLOUT.match(words):
        is_secret = suggests_secrets(callout[1]) or _hides(callout[1], rules) or _hides(callout[2], rules)
        return Reach("callout") if is_secret or is_tagged else None
    if heading := _LOOSE_HEADING.match(line.text):
        title = shown(_MARKUP.sub("", heading[2] or heading[4]))
        # "#GM Notes" lacks a space, but "#secret" is a tag.
        if (line.level or " " in title or heading[1] != "#") and (
            is_tagged or _hides(title, rules) or is_secret_heading(line.comment)
        ):
            return Reach("section", len(heading[1]) if heading[1] else int(heading[3]))
        if line.level:
            return None
    if "|" in text and (text.lstrip().startswith("|") or " | " in text):
        is_header = at + 1 < len(lines) and is_divider(lines[at + 1].text)
        if not is_header and (is_tagged or _hides(cells(text)[0], rules)):
            return Reach("row")
    if label := _LABEL.match(words):
        name = label[1] or label[2]
        is_field = words.startswith("::", label.end(2)) or _SECRET_LABEL.fullmatch(name) is not None
        if _hides(name, rules) or (is_field and rules.hides_field(name)):
            return Reach("block", line.indent + bool(bullet)) if bullet or label[3] else Reach("section", _LOWEST)
    if not bullet and len(words) <= 30 and words[:1].isupper() and words[-1].isalpha() and is_secret_heading(words):
        return Reach("section", _LOWEST)
    remark = _REMARK.search(words[-3000:]) if ")" in words[-6:] else None
    return (
        Reach("block", line.indent + bool(bullet))
        if is_tagged or (remark and _is_a_warning(remark[1], rules))
        else None
    )


def _is_a_warning(remark: str, rules: Rules) -> bool:
    """A line that ends "(secret)" or "(GM only)" is, but not one that ends "(private, 2 gp)"."""
    first = [clause.partition(",")[0].strip() for clause in remark.split(";")]
    return any(
        each.startswith("veiled as ") or (each.lower() != "private" and rules.hides_heading(each)) for each in first
    )


def _hides(label: str, rules: Rules) -> bool:
    if rules.hides_heading(label) or rules.secret.has_field(label):
        return True
    key = squashed(label)
    if not is_concealed(key) or rules.public.has_field(label) or key in map(squashed, rules.public.headings):
        return False
    # "Hidden City" is a name, and "Private Rooms" are for hire.
    place = key.removeprefix("hidden").removeprefix("private")
    return place.startswith("location") or not is_place_word(place)
