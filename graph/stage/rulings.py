"""What the engine decided in a turn. It is kept on the turn, and so goes wherever the turn does."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict

from graph.canon.vocabulary import WORLD, name_slot, placement_slot, state_slot
from graph.ids import derived_id
from graph.stories.models import Turn
from nlp.names import name_key


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Thing(Stored):
    """An entity. One that play has minted, and that canon may yet lack, carries its kind and name."""

    uid: str
    kind: str | None = None
    name: str | None = None

    @classmethod
    def minted(cls, kind: str, name: str) -> "Thing":
        return cls(uid=derived_id("ent", "staged", str(kind), name_key(name)), kind=kind, name=name)


class Deed(StrEnum):
    MINT = "MINT"
    MOVE = "MOVE"
    STATE = "STATE"
    # Of a declared meter, clock or track.
    VALUE = "VALUE"
    EVENT = "EVENT"


class Effect(Stored):
    deed: Deed
    # With none, the world.
    subject: Thing | None = None
    # Where it moves, or who else an event involves.
    others: tuple[Thing, ...] = ()
    key: str = ""
    # A value, or an event's sentence.
    text: str = ""
    why: str = ""
    # Even from those present.
    is_hidden: bool = False

    @property
    def things(self) -> tuple[Thing, ...]:
        return (self.subject, *self.others) if self.subject else self.others

    def slot(self, subject: str | None) -> str | None:
        """Given the id that its subject has today."""
        if self.deed in (Deed.STATE, Deed.VALUE):
            return state_slot(subject or WORLD, self.key)
        if self.deed is Deed.EVENT or subject is None:
            return None
        return name_slot(subject) if self.deed is Deed.MINT else placement_slot(subject)


class Standing(Stored):
    """How things stand in a scene, beyond what canon would ever record."""

    # Where it has moved to.
    place: Thing | None = None
    # The characters in it that are no participants, since canon has no record of them yet.
    extras: tuple[Thing, ...] = ()
    # Who is being talked to.
    partner: Thing | None = None
    fight: dict[str, Any] | None = None


class Plan(Stored):
    """What an agent meant to do, for keepers and the narrator."""

    agent: str
    intent: str = ""
    # Its writes that were refused or overruled, or why it has no plan.
    remarks: tuple[str, ...] = ()


class Ruling(Stored):
    # For all who know the scene.
    lines: tuple[str, ...] = ()
    checks: tuple[dict[str, Any], ...] = ()
    effects: tuple[Effect, ...] = ()
    plans: tuple[Plan, ...] = ()
    # As the turn left it.
    standing: Standing = Standing()
    # An extra whose words the turn is.
    speaker: Thing | None = None


def ruling_of(turn: Turn) -> Ruling | None:
    return None if turn.ruling is None else Ruling.model_validate(turn.ruling)
