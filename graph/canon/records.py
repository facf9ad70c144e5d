"""Canon records. Each is a flat row that never changes once written; its edges follow from its properties."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar, Self

from neomodel import (
    ArrayProperty,
    BooleanProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
    StructuredRel,
)

from graph.canon.audience import Audience, Revelation, audience_of, told
from graph.canon.identities import Identity
from graph.evidence.models import Authority as Authority
from graph.evidence.models import Passage
from graph.library.traits import CharacterTraits, ConceptTraits, FactionTraits, ItemTraits, LocationTraits
from graph.store.node import Node, one_of, optional, strings
from graph.time.times import BEGINNING, Precision, Time, has_come, time_of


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

    def times(self) -> Iterator[Time]:
        """The story times that it was given."""
        yield from ()

    def line(self, show: Callable[[Time], str]) -> str:
        """What it says, for a record that needs no entity's name to say it."""
        return self.kind.lower()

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
    # The card that a character is an instance of. A card's id follows from its content, so it is the same anywhere.
    card = optional(StringProperty())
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


class Hearing(StructuredRel):
    """Repeats a claim's place in its slot, so that an index finds the last that one character knows."""

    universe = StringProperty()
    knower = StringProperty()
    slot = StringProperty()
    sequence = StringProperty()


class Told(Record):
    """A record with an audience."""

    __abstract_node__ = True

    secret = BooleanProperty(required=True)
    known_to = strings()
    # Once a revelation has a story time, these list all who know, with when each learnt it.
    told_to = strings()
    told_at = ArrayProperty(IntegerProperty(), default=list)
    told_precision = strings()
    # The last story time at which it begins or is told, which the clock follows until it is set.
    latest = optional(IntegerProperty())

    knowers = RelationshipTo(Identity, "KNOWN_TO", model=Hearing)

    @property
    def audience(self) -> Audience:
        """All who know it, or ever will."""
        return Audience(self.secret, frozenset(self.known_to if self.secret else ()))

    def audience_at(self, instant: int) -> Audience:
        if not self.told_to:
            return self.audience
        return audience_of(each.hearer for each in self.revelations if each.moment <= instant)

    @property
    def revelations(self) -> list[Revelation]:
        if not self.told_to:
            return [Revelation(hearer) for hearer in self.audience.hearers]
        return [Revelation(*each) for each in zip(self.told_to, self.told_at, self.told_precision, strict=True)]

    def derive(self) -> None:
        moments = (getattr(self, "moment", None), *self.told_at)
        self.latest = max((each for each in moments if each not in (None, BEGINNING)), default=None)

    def times(self) -> Iterator[Time]:
        yield from filter(None, map(time_of, self.told_at, self.told_precision))

    def repointed(self, old: str, new: str) -> Self:
        staying = [each for each in self.revelations if each.hearer != old]
        turned = [each._replace(hearer=new) for each in self.revelations if each.hearer == old]
        return self.but(**told([*staying, *turned]))


class SourceAudience(Told):
    """Who may read a source, once a commit has revealed or concealed it. Its id is the source's."""

    KIND = "SOURCE_AUDIENCE"

    title = StringProperty(required=True)

    def line(self, show: Callable[[Time], str]) -> str:
        return f"Who may read “{self.title}”"


class Quotation(StructuredRel):
    quote = StringProperty(required=True)


class Attributed(Told):
    """A record with provenance. `commit` is the one that first made it, whatever was amended since."""

    __abstract_node__ = True

    # Whether it holds at every story time unless it is dated, rather than from the clock of its commit.
    TIMELESS: ClassVar[bool] = False

    commit = IntegerProperty(required=True)
    author = StringProperty(required=True)
    authority = one_of(Authority, required=True)
    confidence = FloatProperty(default=1.0)
    rationale = optional(StringProperty())
    passages = strings()
    quotes = strings()
    # From when in the story it holds: its date, which has a precision, or else the clock of its commit.
    moment = optional(IntegerProperty())
    precision = optional(one_of(Precision))

    evidence = RelationshipTo(Passage, "SUPPORTED_BY", model=Quotation)

    @property
    def date(self) -> Time | None:
        return time_of(self.moment, self.precision)

    def has_begun(self, instant: int) -> bool:
        return has_come(self.moment, instant)

    def times(self) -> Iterator[Time]:
        yield from super().times()
        yield from filter(None, [self.date])


class Ending(Attributed):
    """That a claim stopped being true. It is only ever seen through its claim."""

    KIND = "ENDING"

    claim = StringProperty(required=True)

    ended = RelationshipTo(Record, "ENDS_CLAIM")


class Arrangement(Attributed):
    """What a keeper sets up about the story, which is no claim about the world: a plan or a declaration."""

    title = StringProperty(required=True)
    # Its commit, then its position there.
    order = IntegerProperty(required=True)
