"""The nine kinds of claim."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, Self

from neomodel import (
    BooleanProperty,
    FloatProperty,
    IntegerProperty,
    RelationshipTo,
    StringProperty,
    StructuredRel,
)

from graph.canon.identities import Identity
from graph.canon.records import Attributed, Ending
from graph.canon.vocabulary import SYMMETRIC, WORLD, name_slot, placement_slot, sequence, state_slot
from graph.ids import digest
from graph.store.node import one_of, optional, strings
from graph.time.times import Precision, Time, time_of
from nlp.names import fold, name_key


class ClaimKind(StrEnum):
    NAME = "NAME"
    PLACEMENT = "PLACEMENT"
    RELATIONSHIP = "RELATIONSHIP"
    CONTEXT = "CONTEXT"
    FACT = "FACT"
    STATE = "STATE"
    MEMORY = "MEMORY"
    EVENT = "EVENT"
    AXIOM = "AXIOM"


class Settlement(StrEnum):
    MYSTERY = "MYSTERY"
    EXPLANATION = "EXPLANATION"


class About(StructuredRel):
    """Repeats the ends and the claim's order, so that an index pages one entity's claims."""

    universe = StringProperty(required=True)
    entity = StringProperty(required=True)
    order = IntegerProperty(required=True)


class Claim(Attributed):
    subject = optional(StringProperty())
    # The claim's own words. They hold no entity's name, which differs from view to view.
    text = optional(StringProperty())
    # Where it stands in lists: its commit, then its position there. No two open claims share one.
    order = IntegerProperty(required=True)
    # Where it stands in its slot among those of its moment: its order, unless a merge put it beneath them all.
    rank = optional(IntegerProperty())
    # When it stops holding, if it was made with that.
    ends = optional(IntegerProperty())
    ends_precision = optional(one_of(Precision))
    depends_on = strings()
    retconned = BooleanProperty(default=False)
    retcon_reason = optional(StringProperty())
    replaced_by = optional(StringProperty())

    entities = strings()
    slot = optional(StringProperty())
    public_slot = optional(StringProperty())
    # Its moment and rank as one key, since an index seeks by one range.
    sequence = optional(StringProperty())
    # Equal for claims that say the same thing.
    gist = StringProperty(required=True)

    about = RelationshipTo(Identity, "ABOUT", model=About)
    grounds = RelationshipTo("Claim", "RESTS_ON")
    superseded = RelationshipTo("Claim", "SUPERSEDES")
    replaced = RelationshipTo("Claim", "RETCONS")

    @property
    def end_date(self) -> Time | None:
        return time_of(self.ends, self.ends_precision)

    def has_ended(self, endings: Iterable[Ending], instant: int) -> bool:
        return (self.ends is not None and self.ends <= instant) or any(each.has_begun(instant) for each in endings)

    def times(self) -> Iterator[Time]:
        yield from super().times()
        yield from filter(None, [self.end_date])

    def derive(self) -> None:
        super().derive()
        referred = [self.subject, getattr(self, "object", None), *getattr(self, "involves", ())]
        self.entities = [uid for uid in dict.fromkeys(referred) if uid]
        self.slot = self.slot_due()
        self.public_slot = None if self.secret else self.slot
        self.sequence = sequence(self.moment, self.rank) if self.slot and self.rank is not None else None
        self.gist = digest(self.KIND, *self._said())

    def repointed(self, old: str, new: str) -> Self:
        return super().repointed(old, new).but(**self.references(old, new))

    def references(self, old: str, new: str) -> dict[str, Any]:
        """The properties that refer to one entity, turned to another."""
        return {end: new for end in ("subject", "object") if getattr(self, end, None) == old}

    def slot_due(self) -> str | None:
        """The slot that follows from what it says, which `derive` stores."""
        return None

    def _said(self) -> tuple[Any, ...]:
        return self.subject, self.text


class Name(Claim):
    """An entity's name or, outside the slot, an alias."""

    KIND = "NAME"

    is_alias = BooleanProperty(default=False)
    key = StringProperty(required=True)
    backwards = StringProperty(required=True)
    sort = StringProperty(required=True)

    def derive(self) -> None:
        super().derive()
        self.key = name_key(str(self.text))
        self.backwards = self.key[::-1]
        self.sort = fold(str(self.text))[:600]

    def slot_due(self) -> str | None:
        return None if self.is_alias else name_slot(str(self.subject))


class Placement(Claim):
    """That the subject is inside `object`, or with none, inside nothing."""

    KIND = "PLACEMENT"

    object = optional(StringProperty())

    def slot_due(self) -> str:
        return placement_slot(str(self.subject))

    def _said(self) -> tuple[Any, ...]:
        return self.subject, self.object


class Relationship(Claim):
    KIND = "RELATIONSHIP"

    type = StringProperty(required=True)
    object = StringProperty(required=True)
    weight = optional(FloatProperty())

    def derive(self) -> None:
        self.text = self.type.replace("_", " ").lower()
        super().derive()

    def _said(self) -> tuple[Any, ...]:
        ends = [str(self.subject), self.object]
        return self.type, *(sorted(ends) if self.type in SYMMETRIC else ends)


class State(Claim):
    """A value of an entity or, with no subject, of the world."""

    KIND = "STATE"

    key = StringProperty(required=True)
    value = StringProperty(required=True)

    def derive(self) -> None:
        self.text = f"{self.key.replace('_', ' ')}: {self.value}"
        super().derive()

    def slot_due(self) -> str:
        return state_slot(self.subject or WORLD, self.key)

    def _said(self) -> tuple[Any, ...]:
        return self.slot, self.value


class Worded(Claim):
    """A claim that is a sentence."""

    __abstract_node__ = True

    involves = strings()

    def references(self, old: str, new: str) -> dict[str, Any]:
        turned = super().references(old, new)
        others = dict.fromkeys(new if uid == old else uid for uid in self.involves)
        return turned | {"involves": [uid for uid in others if uid != turned.get("subject", self.subject)]}

    def _said(self) -> tuple[Any, ...]:
        return self.subject, sorted(self.involves), str(self.text).casefold().split()


class Context(Worded):
    KIND = "CONTEXT"
    TIMELESS = True

    # When it belongs in a prompt, as JSON.
    activation = optional(StringProperty())


class Fact(Worded):
    KIND = "FACT"
    TIMELESS = True

    # What its subject wants, as JSON.
    goal = optional(StringProperty())
    # That the two claims which it depends on may both stand.
    settles = optional(one_of(Settlement))

    def _said(self) -> tuple[Any, ...]:
        return *super()._said(), *([str(self.settles), sorted(self.depends_on)] if self.settles else [])


class Event(Worded):
    KIND = "EVENT"


class Memory(Worded):
    KIND = "MEMORY"

    importance = FloatProperty(default=0.5)
    valence = FloatProperty(default=0.0)
    certainty = FloatProperty(default=1.0)


class Axiom(Worded):
    KIND = "AXIOM"
    TIMELESS = True

    domain = optional(StringProperty())
    # What it forbids, as JSON.
    rule = optional(StringProperty())


# The properties that hold a sentence's typed part. They are no part of its gist, so another value amends the claim.
STRUCTURES: dict[str, type[Worded]] = {"activation": Context, "goal": Fact, "rule": Axiom}


def restructured(old: Claim, new: Claim) -> dict[str, str]:
    """The typed parts that a claim gives anew, beside one with the same words."""
    given = {name: getattr(new, name, None) for name in STRUCTURES}
    return {name: value for name, value in given.items() if value and value != getattr(old, name, None)}
