"""What a reader makes of a file: passages to cite, and whatever the format states outright.

A statement is as secret as the passage that it cites.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from nlp.readers.files import File
from nlp.readers.passages import Passage

Kind = Literal["CHARACTER", "LOCATION", "FACTION", "ITEM", "CONCEPT"]


@dataclass(frozen=True)
class Cite:
    """`passage` indexes the document's passages, and `quote` occurs in that one's text."""

    passage: int
    quote: str


@dataclass(frozen=True)
class Ref:
    """An entity: the thing that a document of the same import declares under `key`, or else whoever has the name."""

    name: str
    key: str | None = None


@dataclass(frozen=True)
class Alias:
    name: str
    cite: Cite


@dataclass(frozen=True)
class Thing:
    """An entity that a document declares. It binds to the one of that name and kind, if canon has one."""

    name: str
    kind: Kind
    cite: Cite
    # What the format knows it by, such as a note's path. Two keys of one import are never one entity.
    key: str | None = None
    aliases: tuple[Alias, ...] = ()
    # Whoever sees the entity sees these, so they hold nothing from a more secret passage than `cite`.
    description: str | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)  # As the API's FieldsInput spells them.
    # The format does not give the kind, so an entity of any kind that has the name is the one.
    is_kind_a_guess: bool = False
    confidence: float = 1.0

    @property
    def ref(self) -> Ref:
        return Ref(self.name, self.key)


@dataclass(frozen=True)
class Tie:
    subject: Ref
    type: str
    object: Ref
    cite: Cite
    weight: float | None = None


@dataclass(frozen=True)
class Placed:
    subject: Ref
    parent: Ref
    cite: Cite


@dataclass(frozen=True)
class Valued:
    subject: Ref
    key: str
    value: str
    cite: Cite


@dataclass(frozen=True)
class Lore:
    """Setting text, which becomes context. A subject or an involved name that binds to nothing is left off."""

    text: str
    cite: Cite
    subject: Ref | None = None
    involves: tuple[Ref, ...] = ()
    # When it belongs in a prompt, as the API's ActivationInput spells it.
    activation: Mapping[str, Any] | None = None
    confidence: float = 1.0


Statement = Tie | Placed | Valued | Lore


@dataclass(frozen=True)
class Picture:
    file: File
    of: Ref | None = None
    role: Literal["PORTRAIT", "MAP", "OTHER"] = "OTHER"
    secret: bool = False


@dataclass(frozen=True)
class Document:
    title: str
    passages: tuple[Passage, ...]
    format: str = "text"
    things: tuple[Thing, ...] = ()
    statements: tuple[Statement, ...] = ()
    pictures: tuple[Picture, ...] = ()
    # Whether its prose is searched for more names and facts.
    is_extracted: bool = True
    # What the file or the user's rules say of the whole. None leaves it to the import.
    secret: bool | None = None
    # The characters who know it, but for its GM-only passages, even when it is secret.
    known_to: tuple[Ref, ...] = ()
    # The file holds text that no passage does and that its readers were not meant to see, such as a comment.
    withholds: bool = False
    # A character card's data, for the library. The first thing is its instance.
    card: Mapping[str, Any] | None = None
    # What was odd, and did not stop the reading. Each is one line that names the file and the place.
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Entry:
    """A document that is not read until it proves to be new or changed."""

    file: File
    # Of all that decides what the document says.
    digest: str
    # May raise ReadError.
    read: Callable[[], Document]
    # Tells it from the others, where one file holds several.
    part: str = ""

    @property
    def name(self) -> str:
        return f"{self.file.name}#{self.part}" if self.part else self.file.name
