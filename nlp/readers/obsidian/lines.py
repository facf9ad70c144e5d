"""A note's lines, without its code blocks and with each one's comments set apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from nlp.readers.obsidian.spans import Spans
from nlp.readers.rules import Rules

_QUOTES = re.compile(r"(?:[ \t]*>)+ ?|")
_FENCE = re.compile(r"\s*(?:(?:[-*+]|\d{1,3}[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,}(?!.*~~))\s*(\S*)")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]|$)")
_INTERRUPTION = re.compile(r"^\s*(?:#{1,6}\s|\[!|```\w)|%%|<!--")
_UNDERLINE = re.compile(r" {0,3}(?:=+|--+)[ \t]*")
RULE = re.compile(r" {0,3}([-*_])(?:[ \t]*\1){2,}[ \t]*")
BULLET = re.compile(r"^([ \t]*+)(?:[-*+•]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?")
CALLOUT = re.compile(r"\s*\[!([^\]\n]*)\][+-]?\s*(.*)")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    # How many quotations or callouts it is in. `text` follows their marks.
    depth: int
    text: str
    comment: str = ""
    # It was code or a comment, and so ends nothing.
    is_gap: bool = False
    # An open heading among GM-only lines.
    is_context: bool = False

    @property
    def level(self) -> int:
        """As a heading, or 0."""
        found = _HEADING.match(self.text) if "#" in self.text[:4] else None
        return len(found[1]) if found else 0

    @property
    def indent(self) -> int:
        return len(self.text[: len(self.text) - len(self.text.lstrip())].expandtabs(4))


def read_lines(body: str, first_line: int, rules: Rules) -> tuple[list[Line], bool]:
    """And whether anything that may be private was left out."""
    spans = Spans(rules)
    lines = list(_outside_code(body, first_line, spans))
    return list(_with_hashes(lines)), spans.withholds


def _outside_code(body: str, first_line: int, spans: Spans) -> Iterator[Line]:
    fence, fence_depth = "", 0
    admonitions: list[str] = []
    for number, raw in enumerate(body.replace("\xa0", " ").split("\n"), first_line):
        quotes = (_QUOTES.match(raw) or [""])[0] if ">" in raw else ""
        depth, text = quotes.count(">"), raw[len(quotes) :]
        marks = _FENCE.match(text) if ("```" in text or "~~~" in text) and not spans.is_open else None
        # A block inside a callout ends with the callout, closed or not. Obsidian lets its lines go without a >.
        if fence and (depth >= fence_depth or (text.strip() and not _INTERRUPTION.search(text))):
            if marks and depth <= fence_depth and marks[1].startswith(fence) and not marks[2]:
                fence = ""
            spans.withholds |= "%%" in text or "<!--" in text
            continue
        fence = ""
        if marks and admonitions and marks[1].startswith(admonitions[-1]) and not marks[2]:
            admonitions.pop()
            yield Line(number, depth + len(admonitions), "")
        elif marks and marks[2].startswith("ad-"):
            admonitions.append(marks[1])
            yield Line(number, depth + len(admonitions), f"[!{marks[2][3:]}]")
        elif marks:
            fence, fence_depth = marks[1], depth
            yield Line(number, depth + len(admonitions), "", is_gap=True)
        else:
            if admonitions and text.startswith("title:"):
                text = f"[!note] {text[6:]}"
            was_open = spans.is_open
            public, comment = spans.part(text)
            is_gap = (was_open or public != text) and not public.strip()
            # What follows a comment on its last line is no heading, and so ends no section.
            yield Line(number, depth + len(admonitions), public.lstrip("# ") if was_open else public, comment, is_gap)
    # A block that nobody closed has swallowed the rest, headings and all.
    spans.withholds |= bool(fence) and not fence_depth


def _with_hashes(lines: list[Line]) -> Iterator[Line]:
    """Underlined headings, written as the others are."""
    for at, line in enumerate(lines):
        below = lines[at + 1] if at + 1 < len(lines) else None
        if _UNDERLINE.fullmatch(line.text) or RULE.fullmatch(line.text):
            yield replace(line, text="---")
        elif (
            below
            and below.depth == line.depth
            and _UNDERLINE.fullmatch(below.text)
            and 0 < len(line.text.strip()) <= 120
            and not (at and lines[at - 1].text.strip())
            and not (line.level or line.indent > 3 or "|" in line.text or line.text.rstrip()[-1] in ".!?")
            and not (BULLET.match(line.text) or CALLOUT.match(line.text))
        ):
            yield replace(line, text=f"{'#' if '=' in below.text else '##'} {line.text.strip()}")
        else:
            yield line
