"""Passages as parsed paragraphs, whose sentences are each wholly narration or wholly speech."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import regex

from nlp.progress import Progress
from nlp.readers.passages import Block, Passage, Role
from nlp.readers.wording import Wording, wording

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span, Token

_QUOTED = regex.compile(
    r"""["“][^"“”]*(?:["”]|$)|(?<![^\s(—-])['‘](?=\p{L})(?:.*?[,.!?;—-]['’](?!\p{L})|(?<=^.).*)"""
)
# Quotation marks around a nickname or a title close on a letter.
_SCARE_QUOTED = regex.compile(r"""["“](?:\S+ ){0,4}\S*\w["”]""")
_BOUNDARY = regex.compile(
    r"""(?:(?<!\b(?:\p{Lu}|Mrs?|Ms|Dr|St|Mt|Capt|Prof|Rev|Col|Gen|Lt|Sgt|vs))[.!?…]["'”’)]*+(?= [^\p{Ll}])|;) """
    r"""|\.(?:--|—)"""
)
_LABEL = regex.compile(r"^[^:.!?\"“]{1,60}?(?:: | [–—-] |—)")


@dataclass(frozen=True, eq=False)
class Paragraph:
    passage: int
    source: str
    wording: Wording
    block: Block
    doc: Doc
    speeches: tuple[tuple[int, int], ...]
    # How many tokens of a list item are its label, as in "Role: harbour master", with the colon.
    label: int

    def quote(self, span: Span) -> str:
        """The exact text that these tokens came from."""
        offsets = self.wording.offsets
        start, end = offsets[span.start_char], offsets[span.end_char - 1] + 1
        # Take in the emphasis and link marks that hug the ends, so that they pair up.
        while start and self.source[start - 1] in "*_[`":
            start -= 1
        while end < len(self.source) and self.source[end] in "*_]`":
            end += 1
        return self.source[start:end]

    def speech_at(self, token: Token) -> tuple[int, int] | None:
        return next((speech for speech in self.speeches if speech[0] <= token.idx < speech[1]), None)


def parse(passages: Sequence[Passage], parser: Language, progress: Progress) -> list[Paragraph]:
    unparsed = list(_paragraphs(passages, parser))
    # The pipeline annotates the documents in place.
    for paragraph, _ in zip(
        unparsed, parser.pipe((each.doc for each in unparsed), batch_size=64), strict=True
    ):
        progress("Reading", paragraph.passage, len(passages))
    progress("Reading", len(passages), len(passages))
    return unparsed


def _paragraphs(passages: Sequence[Passage], parser: Language) -> Iterator[Paragraph]:
    open_mark = ""
    for index, passage in enumerate(passages):
        for block in passage.blocks or (Block(0, len(passage.text)),):
            if block.role is Role.ASIDE or not (passage.is_prose or block.role is Role.HEADING):
                continue
            source = passage.text[block.start : block.end]
            words = wording(source, is_markdown=passage.is_markdown)
            if not words.text:
                continue
            speeches, open_mark = _speeches(words.text, open_mark if block.continues else "")
            label = _LABEL.match(words.text) if block.role is Role.ITEM else None
            label_end = label.end() if label else 0
            doc = parser.make_doc(words.text)
            _mark_sentences(doc, [label_end, *(edge for speech in speeches for edge in speech)])
            label_size = sum(token.idx < label_end for token in doc)
            yield Paragraph(index, source, words, block, doc, speeches, label_size)


def _speeches(text: str, open_mark: str) -> tuple[tuple[tuple[int, int], ...], str]:
    """Where someone is speaking, and the quotation mark that is still open at the end, if any."""
    found = [each for each in _QUOTED.finditer(open_mark + text) if not _SCARE_QUOTED.fullmatch(each[0])]
    spans = tuple((max(each.start() - len(open_mark), 0), each.end() - len(open_mark)) for each in found)
    return spans, found[-1][0][0] if found and found[-1][0][-1] not in "\"”'’" else ""


def _mark_sentences(doc: Doc, edges: list[int]) -> None:
    """The parser's own guesses cut sentences in half, and half a sentence can say the opposite."""
    cuts = {*edges, *(found.end() for found in _BOUNDARY.finditer(doc.text))}
    for previous, token in pairwise(doc):
        token.is_sent_start = token.idx in cuts or previous.idx + len(previous) in cuts
