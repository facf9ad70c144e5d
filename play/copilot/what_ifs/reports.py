"""What follows from a what-if, as it is stored."""

from enum import StrEnum

from pydantic import BaseModel

from play.copilot.grounds import Ground


class ConsequenceTerm(StrEnum):
    IMMEDIATE = "IMMEDIATE"
    SHORT = "SHORT"
    LONG = "LONG"


class ConsequenceKind(StrEnum):
    """In the order in which a term lists them."""

    LOSS = "LOSS"
    LEADER = "LEADER"
    HOLDING = "HOLDING"
    MEMBERSHIP = "MEMBERSHIP"
    TIE = "TIE"
    BLOC = "BLOC"
    DUE = "DUE"
    GOAL = "GOAL"
    PLAN = "PLAN"
    THREAD = "THREAD"
    SECRET = "SECRET"
    CONFLICT = "CONFLICT"
    ENDING = "ENDING"
    CONTRADICTION = "CONTRADICTION"


class Consequence(BaseModel, frozen=True):
    term: ConsequenceTerm
    kind: ConsequenceKind
    text: str
    grounds: tuple[Ground, ...] = ()


class Report(BaseModel, frozen=True):
    consequences: tuple[Consequence, ...]
    # What was left out, or went wrong with the wording.
    notes: tuple[str, ...] = ()
    model: str | None = None
