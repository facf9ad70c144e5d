"""What a sentence says of an entity, before it is cited as a fact."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from spacy.tokens import Token


@dataclass(frozen=True)
class Statement:
    """`words` are what `text` was made from. The other fields are those of `FoundFact`."""

    subject: int
    text: str
    words: tuple[Token, ...]
    confidence: float
    shape: Literal["FACT", "STATE", "PLACEMENT", "RELATIONSHIP"] = "FACT"
    label: str = ""
    value: str = ""
    # What a relationship points at, or a placement puts the subject in.
    target: int | None = None
    # How often the source must say it for it to count.
    needs: int = 1
    # Whom it describes, and by what noun.
    calls: tuple[int, str] | None = None


def as_sentence(text: str) -> str:
    text = text.strip(" ,;:")
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!")) else ".")


def with_article(phrase: str) -> str:
    return f"{'an' if phrase[0].lower() in 'aeiou' and not phrase.startswith(('one-', 'eu', 'use')) else 'a'} {phrase}"
