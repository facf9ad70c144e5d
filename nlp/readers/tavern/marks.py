"""Where the free text of a card or an entry is marked as the GM's."""

import regex

from nlp.readers.rules import Rules

_HEADING = regex.compile(r"^[ \t]*(?P<level>#{1,6})[ \t]+(?P<label>.+)", regex.M)
# "Secret: ...", "**GM notes**:", "[Secret= ...]" and "> [!secret]".
_LABEL = regex.compile(r"^[^\p{L}\n]{0,8}(?P<label>\p{L}[^\n:=\]]{0,60})[:=\]]", regex.M)
_COMMENT = regex.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", regex.S)
_WORD = regex.compile(r"[\p{L}\p{N}]")
_BREAK = regex.compile(r"\S[ \t]*\n[ \t]*\n|\Z")


def secret_spans(text: str, rules: Rules) -> list[tuple[int, int]]:
    """In order and apart: sections under such a heading, the paragraph from such a label on, and comments."""
    spans = [found.span() for found in _COMMENT.finditer(text)]
    opened: regex.Match[str] | None = None
    for heading in _HEADING.finditer(text):
        if opened and len(heading["level"]) <= len(opened["level"]):
            spans.append((opened.start(), heading.start()))
            opened = None
        if not opened and rules.hides_heading(heading["label"]):
            opened = heading
    spans += [(opened.start(), len(text))] if opened else []
    end = 0
    for label in _LABEL.finditer(text):
        if label.start() >= end and rules.hides_heading(label["label"]):
            # A label on a line of its own takes the paragraph after it.
            said = _WORD.search(text, label.end())
            stop = said and _BREAK.search(text, said.start())
            spans.append((label.start(), end := stop.end() if stop else len(text)))
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            start, reached = merged.pop()
            end = max(end, reached)
        merged.append((start, end))
    return merged
