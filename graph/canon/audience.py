"""Who knows something."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from graph.time.times import BEGINNING

# Stands among the ids of those who were told something.
ALL = "everyone"


@dataclass(frozen=True)
class Audience:
    """Everyone, or the keepers and certain characters."""

    secret: bool
    characters: frozenset[str] = frozenset()

    @classmethod
    def of(cls, characters: Iterable[str] = ()) -> "Audience":
        return cls(True, frozenset(characters))

    def covers(self, other: "Audience") -> bool:
        return not self.secret or (other.secret and self.characters >= other.characters)

    def __or__(self, other: "Audience") -> "Audience":
        return Audience.of(self.characters | other.characters) if self.secret and other.secret else EVERYONE

    @property
    def hearers(self) -> list[str]:
        return sorted(self.characters) if self.secret else [ALL]

    def properties(self) -> dict[str, Any]:
        """Of a record that this audience has always known."""
        return told(map(Revelation, self.hearers))


EVERYONE = Audience(secret=False)
NOBODY = Audience(secret=True)


class Revelation(NamedTuple):
    """That a character, or everyone, knows something from a story time on. It has a precision if it was dated."""

    hearer: str
    moment: int = BEGINNING
    precision: str = ""


def audience_of(hearers: Iterable[str]) -> Audience:
    known = frozenset(hearers)
    return EVERYONE if ALL in known else Audience.of(known)


def told(revelations: Iterable[Revelation]) -> dict[str, Any]:
    """A record's properties for who knows it: each hearer's first revelation, unless all knew by then."""
    first: dict[str, Revelation] = {}
    for each in sorted(revelations, key=lambda each: (each.moment, each.hearer != ALL)):
        if ALL not in first:
            first.setdefault(each.hearer, each)
    timed = sorted(first.values()) if any(each.moment != BEGINNING for each in first.values()) else []
    return {
        "secret": ALL not in first,
        "known_to": sorted(first.keys() - {ALL}),
        "told_to": [each.hearer for each in timed],
        "told_at": [each.moment for each in timed],
        "told_precision": [each.precision for each in timed],
    }


def told_both(some: Iterable[Revelation], others: Sequence[Revelation]) -> Iterator[Revelation]:
    """Who knows two things, and from when."""
    for one, other in product(some, others):
        if one.hearer == other.hearer or ALL in (one.hearer, other.hearer):
            later = max(one, other, key=lambda each: each.moment)
            yield later._replace(hearer=other.hearer if one.hearer == ALL else one.hearer)
