"""A Word document's body as paragraphs, as it reads with every tracked change accepted."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from nlp.readers.passages import Role
from nlp.readers.prose.grids import tabled
from nlp.readers.prose.paragraphs import Paragraph
from nlp.readers.prose.runs import Draft, Run
from nlp.readers.prose.sections import has_secret_label, with_secrets_marked
from nlp.readers.word.styles import Styles, attribute

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A drawing is stored twice, the second time as a fallback for old versions.
_UNREAD = frozenset({"del", "moveFrom", "Fallback", "rt"})


class Body:
    def __init__(self, styles: Styles, footnotes: Any, endnotes: Any) -> None:
        self._styles = styles
        self._notes = {
            (f"{_tag(note)}Reference", attribute(note, "id")): note
            for part in (footnotes, endnotes)
            if part is not None
            for note in part
        }

    def paragraphs(self, container: Any) -> Iterator[Paragraph]:
        for block in _outermost(container, "p", "tbl"):
            if _tag(block) == "tbl":
                rows = _outermost(block, "tr")
                yield from tabled([[list(self.paragraphs(cell)) for cell in _outermost(row, "tc")] for row in rows])
            elif not self._styles.is_contents(block):
                yield from self._paragraph(block)

    def _paragraph(self, paragraph: Any) -> Iterator[Paragraph]:
        draft = Draft()
        anchored: list[Paragraph] = []
        for run in _outermost(paragraph, "r"):
            secret = self._styles.is_secret(run, paragraph)
            text = "".join(each.text or "" if _tag(each) == "t" else _CHARACTERS.get(_tag(each), "") for each in run)
            draft.runs.append(Run(text, secret, self._styles.is_bold(run)))
            anchored += (replace(each, secret=each.secret or secret) for each in self._anchored(run))
        level = self._styles.level(paragraph)
        role = Role.HEADING if level else Role.ITEM if self._styles.is_item(paragraph) else Role.PARAGRAPH
        own = draft.finish(role, level)
        yield from own
        is_labelled = any(has_secret_label(each.text) for each in own)
        yield from (replace(each, secret=each.secret or is_labelled) for each in anchored)

    def _anchored(self, run: Any) -> Iterator[Paragraph]:
        """Its text boxes and notes. Their headings do not divide the text around them."""
        notes = [self._notes.pop((_tag(each), attribute(each, "id")), None) for each in run]
        for container in (*_outermost(run, "txbxContent"), *(note for note in notes if note is not None)):
            for paragraph in with_secrets_marked(list(self.paragraphs(container))):
                is_aside = paragraph.is_heading or _tag(container) != "txbxContent"
                yield replace(paragraph, role=Role.ASIDE) if is_aside else paragraph


def _outermost(element: Any, *tags: str) -> list[Any]:
    """Through whatever wraps them: links, fields, content controls, insertions."""
    found, pending = [], list(reversed(element))
    while pending:
        child = pending.pop()
        if _tag(child) in tags:
            found.append(child)
        elif _tag(child) not in _UNREAD:
            pending += reversed(child)
    return found


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
