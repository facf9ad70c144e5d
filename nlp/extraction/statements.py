"""What a sentence says of an entity, before it is cited as a fact."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Span


@dataclass(frozen=True)
class Statement:
    """`words` are what `text` was made from; `evidence` is what a reader needs to check it."""

    subject: int
    text: str
    words: Span
    evidence: Span
    confidence: float
    speaker: int | None = None


def as_sentence(text: str) -> str:
    text = text.strip(" ,;:")
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!")) else ".")
