"""Canon records. Each is a flat row that never changes once written; its edges follow from its properties."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, ClassVar, Self

from neomodel import (
    BooleanProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
    StructuredRel,
)

from graph.canon.audience import Audience
from graph.canon.identities import Identity
from graph.evidence.models import Passage
from graph.library.traits import CharacterTraits, ConceptTraits, FactionTraits, ItemTraits, LocationTraits
from graph.store.node import Node, one_of, optional, strings


class Authority(StrEnum):
    SOURCE = "SOURCE"
    GM = "GM"
    PLAYER = "PLAYER"
    SYSTEM = "SYSTEM"


class Record(Node):
    KIND: ClassVar[str]
    CLASSES: ClassVar[dict[str, type["Record"]]] = {}

    universe = StringProperty(required=True)
    uid = StringProperty(required=True)
    kind = StringProperty(required=True)
    since = IntegerProperty(required=True)
    until = optional(IntegerProperty())

    def __init_subclass__(cls) -> None:
        if "KIND" in vars(cls):
            Record.CLASSES[cls.KIND] = cls

    def __init__(self, **values: Any) -> None:
        super().__init__(**values | {"kind": self.KIND})

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        stored = Record.CLASSES[row["kind"]]
        assert issubclass(stored, cls)
        return super(Record, stored).from_row(row)

    def derive(self) -> None:
        """Work out the properties that only repeat others for an index."""

    def says_the_same(self, other: "Record | None") -> bool:
        timeless = {"since": 0, "until": 0}
        return other is not None and vars(self) | timeless == vars(other) | timeless

    def repointed(self, old: str, new: str) -> Self:
        """The record with every reference to one entity turned to another."""
        return self


class EntityRecord(Record):
    """An entity's kind and fields, or the tombstone of one that was merged or retired."""

    description = optional(StringProperty())
    archetype = optional(StringProperty())
    merged_into = optional(StringProperty())
    retired_because = optional(StringProperty())

    identity = RelationshipTo(Identity, "DESCRIBES")
    survivor = RelationshipTo(Identity, "MERGED_INTO")

    @property
    def is_tombstone(self) -> bool:
        return bool(self.merged_into or self.retired_because)

    def repointed(self, old: str, new: str) -> Self:
        return self.but(merged_into=new) if self.merged_into == old else self


class CharacterRecord(EntityRecord, CharacterTraits):
    KIND = "CHARACTER"


class LocationRecord(EntityRecord, LocationTraits):
    KIND = "LOCATION"


class FactionRecord(EntityRecord, FactionTraits):
    KIND = "FACTION"


class ItemRecord(EntityRecord, ItemTraits):
    KIND = "ITEM"


class ConceptRecord(EntityRecord, ConceptTraits):
    KIND = "CONCEPT"


class Told(Record):
    """A record with an audience."""

    __abstract_node__ = True

    secret = BooleanProperty(required=True)
    known_to = strings()

    knowers = RelationshipTo(Identity, "KNOWN_TO")

    @property
    def audience(self) -> Audience:
        return Audience(self.secret, frozenset(self.known_to))

    def repointed(self, old: str, new: str) -> Self:
        return self.but(known_to=sorted({new if uid == old else uid for uid in self.known_to}))


class SourceAudience(Told):
    """Who may read a source, once a commit has revealed or concealed it. Its id is the source's."""

    KIND = "SOURCE_AUDIENCE"

    title = StringProperty(required=True)


class Quotation(StructuredRel):
    quote = StringProperty(required=True)


class Attributed(Told):
    """A record with provenance. `commit` is the one that first made it, whatever was amended since."""

    __abstract_node__ = True

    commit = IntegerProperty(required=True)
    author = StringProperty(required=True)
    authority = one_of(Authority, required=True)
    confidence = FloatProperty(default=1.0)
    rationale = optional(StringProperty())
    passages = strings()
    quotes = strings()

    evidence = RelationshipTo(Passage, "SUPPORTED_BY", model=Quotation)


class Ending(Attributed):
    """That a claim stopped being true. It is only ever seen through its claim."""

    KIND = "ENDING"

    claim = StringProperty(required=True)

    ended = RelationshipTo(Record, "ENDS_CLAIM")
