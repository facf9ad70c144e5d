"""What the model is told, and what is made of its answer. Ids are here, and never in a prompt."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Message:
    """A passage or a turn, or a piece of a long one."""

    passage: str
    # Orders the messages of a run, and tells them apart whatever windows they are put in.
    place: int
    text: str
    # A name, or the id of an entity.
    speaker: str | None = None
    role: str | None = None


@dataclass(frozen=True)
class Window:
    messages: tuple[Message, ...]
    # The end of the text before it, for its pronouns to refer to.
    earlier: str = ""


@dataclass(frozen=True)
class KnownEntity:
    uid: str
    kind: str
    name: str
    aliases: tuple[str, ...] = ()
    # The values of `Message.speaker` that stand for it.
    speaks_as: tuple[str, ...] = ()


@dataclass(frozen=True)
class KnownClaim:
    uid: str
    text: str
    # Imported setting text, which nobody saw happen.
    is_background: bool = False


@dataclass(frozen=True)
class Briefing:
    """What canon has to say about a window, the most useful first."""

    entities: Sequence[KnownEntity] = ()
    claims: Sequence[KnownClaim] = ()


class Shape(StrEnum):
    ENTITY = "ENTITY"
    ALIAS = "ALIAS"
    FACT = "FACT"
    EVENT = "EVENT"
    MEMORY = "MEMORY"
    STATE = "STATE"
    RELATIONSHIP = "RELATIONSHIP"
    MOVE = "MOVE"
    ENDING = "ENDING"


@dataclass(frozen=True)
class Finding:
    """One thing that the text establishes. An entity is given by id if the model was told of it, or else by name."""

    shape: Shape
    passage: str
    # As the passage has it.
    quote: str
    # Of the message, and of the quotation in it.
    place: tuple[int, int]
    confidence: float
    # The entities, the subject first.
    about: tuple[str, ...] = ()
    # An entity's kind, a state's key, a relationship's type, or the id of the claim that ends.
    label: str = ""
    # An alias, a sentence, or a state's value.
    text: str = ""
