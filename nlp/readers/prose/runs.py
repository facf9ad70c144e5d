"""Paragraphs put together from runs of text, of which some may be the GM's."""

from dataclasses import dataclass, field

from nlp.readers.passages import Role
from nlp.readers.prose.paragraphs import (
    LABELLED,
    Paragraph,
    could_be_heading,
    has_words,
    is_finished,
    level_by_look,
    one_line,
)
from nlp.readers.prose.sections import has_secret_label, is_secret_label


@dataclass(frozen=True)
class Run:
    text: str  # A line feed in it breaks the line.
    secret: bool = False
    is_bold: bool = False


@dataclass
class Draft:
    runs: list[Run] = field(default_factory=list)

    def finish(self, role: Role = Role.PARAGRAPH, level: int = 0) -> list[Paragraph]:
        """Its public words, and then its secret ones. It starts empty again."""
        runs, self.runs = self.runs, []
        shown = _paragraphs([run for run in runs if not run.secret], role, level, secret=False)
        role = Role.PARAGRAPH if shown else role
        return shown + _paragraphs([run for run in runs if run.secret], role, level, secret=True, is_part=bool(shown))


def _paragraphs(runs: list[Run], role: Role, level: int, *, secret: bool, is_part: bool = False) -> list[Paragraph]:
    lines = [one_line(line) for line in "".join(run.text for run in runs).split("\n")]
    if not any(map(has_words, lines)):
        return []
    if role is Role.HEADING:
        return [Paragraph(one_line(" ".join(lines)), role, level, secret)]
    texts = _parted(lines)
    is_bold = all(run.is_bold for run in runs if has_words(run.text)) and not is_part
    if role is Role.PARAGRAPH and is_bold and len(texts) == 1 and _is_title(texts[0]):
        return [Paragraph(texts[0], Role.HEADING, level_by_look(texts[0]), secret)]
    if role is Role.ITEM:
        texts[0] = f"- {texts[0]}"
    return [Paragraph(text, role, secret=secret) for text in texts]


def _is_title(text: str) -> bool:
    return could_be_heading(text) and "\n" not in text and ":" not in text


def _parted(lines: list[str]) -> list[str]:
    """People end a paragraph with two line breaks, and a field of a form with one. Verse stays whole."""
    groups: list[list[str]] = [[]]
    for line in lines:
        above = groups[-1][-1] if groups[-1] else ""
        is_label = is_secret_label(line) and (not line[0].islower() or is_finished(above))
        if not line or is_label or LABELLED.match(line) or has_secret_label(line):
            groups.append([])
        if line:
            groups[-1].append(line)
        if is_label:
            groups.append([])
    return ["\n".join(group) for group in groups if group]
