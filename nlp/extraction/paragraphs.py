"""Passages as parsed paragraphs, whose sentences are each wholly narration or wholly speech."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any

import regex

from nlp.extraction.messages import dialogue_of
from nlp.extraction.spacing import closed_up
from nlp.extraction.speech import Dialogue
from nlp.progress import Progress
from nlp.readers.passages import Block, Passage, Role
from nlp.readers.wording import wording

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span, Token

_BOUNDARY = regex.compile(
    r"""(?:(?<!\b(?:[^\P{Lu}I]|Mrs?|Ms|Dr|St|Mt|Capt|Prof|Rev|Col|Gen|Lt|Sgt|Mme|Mlle|Messrs|Hon|vs))"""
    r"""[.!?…]["'”’)]*+(?: —)?+(?= [^\p{Ll}])|;) """
)
_LABEL = regex.compile(r"^[^:.!?]{1,60}?(?:: | [–—-] )")
_LAST_COMMA = regex.compile(r",(?=\s*$)")
_BATCH = 64
_STAGE = "Finding names and facts"


@dataclass(frozen=True, eq=False)
class Paragraph:
    index: int
    passage: Passage
    block: Block
    dialogue: Dialogue
    doc: Doc
    # How many tokens of a list item are its label, as in "Role: harbour master", with the colon.
    label: int

    def quote(self, span: Span) -> str:
        """The exact text that these tokens came from."""
        source, offsets = self.passage.text[self.block.start : self.block.end], self.dialogue.wording.offsets
        start, end = offsets[span.start_char], offsets[span.end_char - 1] + 1
        # Take in the emphasis and link marks that hug the ends, so that they pair up.
        while start and source[start - 1] in "*_[`":
            start -= 1
        while end < len(source) and source[end] in "*_]`":
            end += 1
        return source[start:end].strip()

    def is_spoken(self, token: Token) -> bool:
        return any(start <= token.idx < end for start, end in self.dialogue.speeches)

    def ending(self, sentence: Span) -> str:
        """The last character as written. The parser was shown a full stop for a closing comma."""
        return self.dialogue.wording.text[: sentence.end_char].rstrip()[-1:]


def parse(passages: Sequence[Passage], parser: Language, progress: Progress) -> list[Paragraph]:
    """Speech, narration and labels are parsed apart, since each misleads the parser about the others."""
    from spacy.tokens import Doc

    blocks = [(index, block, dialogue, _label_end(block, dialogue)) for index, block, dialogue in _blocks(passages)]
    pieces = [_pieces(dialogue, label_end) for _, _, dialogue, label_end in blocks]
    unparsed = (_in_sentences(parser, text) for texts in pieces for text in texts)
    # The recogniser is two fifths of the pipeline's cost, and is only needed on a few mentions of each name.
    parsed = map(_without_tensor, parser.pipe(unparsed, batch_size=_BATCH, disable=["ner"]))
    paragraphs = []
    for (index, block, dialogue, label_end), texts in zip(blocks, pieces, strict=True):
        docs = list(islice(parsed, len(texts)))
        doc = docs[0] if len(docs) == 1 else Doc.from_docs(docs, ensure_whitespace=False)
        label = sum(token.idx < label_end for token in doc)
        paragraphs.append(Paragraph(index, passages[index], block, dialogue, doc, label))
        progress(_STAGE, index, len(passages))
    progress(_STAGE, len(passages), len(passages))
    return paragraphs


def _blocks(passages: Sequence[Passage]) -> Iterator[tuple[int, Block, Dialogue]]:
    open_mark = ""
    for index, passage in enumerate(passages):
        for block in passage.blocks or (Block(0, len(passage.text)),):
            if block.role is Role.ASIDE or not (passage.is_prose or block.role is Role.HEADING):
                continue
            words = closed_up(wording(passage.text[block.start : block.end], is_markdown=passage.is_markdown))
            dialogue = dialogue_of(passage, block, words, open_mark if block.continues else "")
            open_mark = dialogue.open_mark
            if any(map(str.isalnum, dialogue.wording.text)):
                yield index, block, dialogue


def _label_end(block: Block, dialogue: Dialogue) -> int:
    label = _LABEL.match(dialogue.wording.text) if block.role is Role.ITEM else None
    return label.end() if label and all(start >= label.end() for start, _ in dialogue.speeches) else 0


def _pieces(dialogue: Dialogue, label_end: int) -> list[str]:
    text = dialogue.wording.text
    edges = {label_end, len(text), *(edge for speech in dialogue.speeches for edge in speech)}
    # A space goes with the piece before it.
    cuts = sorted({0, *(len(text) - len(text[edge:].lstrip()) for edge in edges if edge)})
    return [_LAST_COMMA.sub(".", text[start:end]) for start, end in pairwise(cuts)]


def _in_sentences(parser: Language, text: str) -> Doc:
    """The parser's own guesses cut sentences in half, and half a sentence can say the opposite."""
    import numpy

    doc = parser.make_doc(text)
    starts = {found.end() for found in _BOUNDARY.finditer(text)}
    # All at once, since setting it on one token looks through all of them.
    flags: Any = numpy.array([1 if token.idx in starts or not token.i else -1 for token in doc]).astype("uint64")
    return doc.from_array(["SENT_START"], flags)


def _without_tensor(doc: Doc) -> Doc:
    """It is larger than the rest of the parse, and nothing reads it again."""
    doc.tensor = doc.tensor[:0].copy()
    return doc
