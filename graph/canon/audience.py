"""Who knows something."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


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

    def __and__(self, other: "Audience") -> "Audience":
        if self.secret and other.secret:
            return Audience.of(self.characters & other.characters)
        return self if self.secret else other

    def properties(self) -> dict[str, Any]:
        return {"secret": self.secret, "known_to": sorted(self.characters)}


EVERYONE = Audience(secret=False)
NOBODY = Audience(secret=True)
