"""What extraction finds. `passage` indexes the passages given, and `quote` occurs in that one's text."""

from dataclasses import dataclass
from typing import Literal

from nlp.readers.values import Kind as Kind

# From here up, a finding may be accepted without a person looking at it.
CONFIDENT = 0.5


@dataclass(frozen=True)
class KnownEntity:
    """One that canon already has, with the names by which the text's readers know it, its own first."""

    kind: Kind
    names: tuple[str, ...]


@dataclass(frozen=True)
class FoundAlias:
    name: str
    passage: int
    quote: str


@dataclass(frozen=True)
class FoundEntity:
    name: str
    kind: Kind
    aliases: tuple[FoundAlias, ...]
    confidence: float
    mentions: int
    passage: int
    quote: str


@dataclass(frozen=True)
class FoundFact:
    """`subject` and `others` index the extraction's entities, none of them less sure than the fact."""

    subject: int
    others: tuple[int, ...]
    text: str
    passage: int
    quote: str
    confidence: float
    # What the confidence would be, were there no doubt that the subject is an entity.
    confidence_if_known: float
    # A placement puts the subject in `others[0]`, and a relationship of the type `label` points at it.
    # A state has the key `label`, and a `value`.
    shape: Literal["FACT", "STATE", "PLACEMENT", "RELATIONSHIP"] = "FACT"
    label: str = ""
    value: str = ""


@dataclass(frozen=True)
class Extraction:
    """Entities with the most mentioned first, and facts in the order of the text."""

    entities: tuple[FoundEntity, ...]
    facts: tuple[FoundFact, ...]
