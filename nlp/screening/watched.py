"""What a screen watches for, and what it finds."""

from dataclasses import dataclass
from enum import StrEnum


class Offence(StrEnum):
    GIVES_AWAY = "GIVES_AWAY"
    CONTRADICTS = "CONTRADICTS"


@dataclass(frozen=True)
class Breach:
    claim: str
    offence: Offence
    sentence: str


@dataclass(frozen=True)
class Party:
    """An entity that a claim refers to."""

    uid: str
    names: tuple[str, ...]
    is_person: bool = True
    # Whether "I" and "you" could mean them.
    may_speak: bool = True
    hears: bool = False


@dataclass(frozen=True)
class Named:
    subject: Party
    name: str
    # The hearers know the name as another entity's, so the secret is only that the two are one.
    is_familiar: bool = False


@dataclass(frozen=True)
class Placed:
    subject: Party
    place: Party
    # The names of what is around and inside the place. To be there is not to be elsewhere.
    nearby: tuple[str, ...] = ()


@dataclass(frozen=True)
class Related:
    subject: Party
    wording: str
    object: Party


@dataclass(frozen=True)
class Valued:
    subject: Party | None
    key: str
    value: str
    # The value that the hearers have instead.
    believed: str | None = None


@dataclass(frozen=True)
class Told:
    text: str
    subject: Party | None = None
    others: tuple[Party, ...] = ()


Saying = Named | Placed | Related | Valued | Told


@dataclass(frozen=True)
class Watched:
    claim: str
    saying: Saying | None
    # Whether it can be given away, and whether it can be contradicted.
    is_secret: bool = True
    holds: bool = True
    phrases: tuple[str, ...] = ()
