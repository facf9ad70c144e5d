"""A passage of a note in clean words."""

import html
import re
from collections.abc import Iterator, Sequence

from nlp.readers.obsidian.lines import BULLET
from nlp.readers.obsidian.tables import cells, is_divider
from nlp.readers.passages import Passage, Role
from nlp.readers.selectors import squashed
from nlp.readers.wording import wording

_CALLOUT = re.compile(r"^[> \t]*\[![^\]\n]*\][+-]?[ \t]*(.*)\n?", re.M)
_DECORATION = re.compile(r"^[^\w\"'“‘(+−-]+")
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[DMS][rt])[.!?。][\"”’]?(?=\s|$)")
_SUMMARIES = frozenset({"overview", "description", "summary", "about", "introduction"})
_LONGEST_DESCRIPTION = 400


def lore_text(passage: Passage, name: str) -> str:
    """A line for each paragraph, item or row, after the heading that says what they are."""
    lines = [line for block in passage.blocks for line in _lines(passage.text[block.start : block.end], block.role)]
    headings = [_DECORATION.sub("", each).rstrip(": ") for each in passage.blocks[-1].headings]
    heading = next((each for each in reversed(headings) if each), "")
    if not lines or squashed(heading) in (*_SUMMARIES, "", squashed(name)):
        return "\n".join(lines)
    return f"{heading}: {lines[0].removeprefix('- ')}" if len(lines) == 1 else "\n".join([f"{heading}:", *lines])


def description(passages: Sequence[Passage], name: str) -> str | None:
    """The opening sentences of the first paragraph that is about the whole: under no heading, or under a summary's."""
    found: list[tuple[bool, bool, int, str]] = []
    for passage in passages:
        for block in passage.blocks:
            heading = squashed(block.headings[-1]) if block.headings else ""
            text = passage.text[block.start : block.end]
            if block.role is Role.PARAGRAPH and not block.continues and heading in (*_SUMMARIES, "", squashed(name)):
                words = _words(_CALLOUT.sub("", text))
                if _SENTENCE_END.search(words) or (len(words.split()) > 2 and ":" not in words):
                    # An epigraph or a text to read aloud serves only if there is nothing else.
                    found.append((words.startswith(("“", '"')), text.startswith(">"), len(found), words))
    return shortened(min(found)[-1]) if found else None


def shortened(words: str) -> str:
    if len(words) <= _LONGEST_DESCRIPTION:
        return words
    ends = [found.end() for found in _SENTENCE_END.finditer(words) if found.end() <= _LONGEST_DESCRIPTION]
    return words[: ends[-1]] if ends else words[:_LONGEST_DESCRIPTION].rsplit(" ", 1)[0] + "…"


def _lines(text: str, role: Role) -> Iterator[str]:
    if role is Role.HEADING:
        return
    if role is Role.ASIDE:
        yield from _rows([line.lstrip("> ") for line in text.split("\n")])
        return
    callout = _CALLOUT.match(text)
    title = _words(callout[1]).rstrip(":") if callout else ""
    words = _words(_CALLOUT.sub("", text))
    if title and squashed(title) not in _SUMMARIES:
        words = f"{title}: {words}".strip()
    if words:
        yield f"- {words.removeprefix('• ')}" if BULLET.match(text.lstrip("> ")) else words


def _rows(lines: list[str]) -> Iterator[str]:
    header: list[str] = []
    for at, line in enumerate(lines):
        its = [_words(cell) for cell in cells(line)]
        if at + 1 < len(lines) and is_divider(lines[at + 1]):
            header = its
        elif not is_divider(line) and any(its):
            if len(its) == 2 and all(its):
                yield f"- {its[0].rstrip(':')}: {its[1]}"
            else:
                names = header + [""] * len(its)
                yield "- " + "; ".join(
                    f"{names[n]}: {cell}" if names[n] else cell for n, cell in enumerate(its) if cell
                )


def _words(text: str) -> str:
    return html.unescape(wording(text, is_markdown=True).text)
