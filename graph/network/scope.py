"""Which network is asked for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from graph.access.viewer import Viewer
from graph.access.views import Standpoint, open_view
from graph.canon.view import View
from graph.canon.vocabulary import relationship_type
from graph.errors import ErrorCode, listed, refusal
from graph.store.database import Store
from graph.universes.universes import require_universe

FRIENDLY = frozenset({"ALLY_OF", "ALLIED_WITH"})
HOSTILE = frozenset({"ENEMY_OF", "AT_WAR_WITH", "RIVAL_OF"})
_MOST_TYPES, _LONGEST_TYPE = 500, 1_000


class RollUp(StrEnum):
    NONE = "NONE"
    FACTIONS = "FACTIONS"
    TOP_FACTIONS = "TOP_FACTIONS"


@dataclass(frozen=True)
class Scope:
    view: View
    # None for any.
    kinds: frozenset[str] | None = None
    types: frozenset[str] | None = None
    roll_up: RollUp = RollUp.NONE
    friendly: frozenset[str] = FRIENDLY
    hostile: frozenset[str] = HOSTILE

    @classmethod
    def read(
        cls,
        view: View,
        kinds: Iterable[str] | None,
        types: list[str] | None,
        roll_up: RollUp,
        *,
        friendly: list[str],
        hostile: list[str],
        neutral: list[str],
    ) -> "Scope":
        """The types that are given a side, or none, have it whatever they usually count as."""
        friends, foes, neither = _spelt(friendly, "friendly"), _spelt(hostile, "hostile"), _spelt(neutral, "neutral")
        if twice := sorted(friends & foes | (friends | foes) & neither):
            message = f"{listed(twice)} can be only one of friendly, hostile and neutral."
            raise refusal(ErrorCode.INVALID, message, "hostile" if friends & foes else "neutral")
        return cls(
            view,
            None if kinds is None else frozenset(map(str, kinds)),
            None if types is None else _spelt(types, "types"),
            roll_up,
            (FRIENDLY - foes - neither) | friends,
            (HOSTILE - friends - neither) | foes,
        )

    def sign(self, spelt: str) -> int:
        return (spelt in self.friendly) - (spelt in self.hostile)


def _spelt(types: list[str], field: str) -> frozenset[str]:
    if len(types) > _MOST_TYPES:
        raise refusal(ErrorCode.TOO_LARGE, f"Give at most {_MOST_TYPES} types.", field)
    spelt = frozenset(relationship_type(each[:_LONGEST_TYPE]) for each in types)
    if "" in spelt:
        raise refusal(ErrorCode.INVALID, "A type of relationship needs a letter or a digit.", field)
    return spelt


def scope_then(store: Store, viewer: Viewer, scope: Scope, as_of: int | None, at: str | None) -> Scope:
    """The same network, for the same audience, at another commit or story time."""
    if as_of is None and at is None:
        raise refusal(ErrorCode.INVALID, "Say since when: a commit, a story time or both.", "asOf")
    view = scope.view
    # A token's own characters are looked up again, since they may have been merged in between.
    is_narrowed = len(view.knowers) == 1 and (viewer.sees_all or len(viewer.characters) > 1)
    standpoint = Standpoint(
        as_of=view.head if as_of is None else as_of,
        known_to=view.knowers[0] if is_narrowed else None,
        public_only=not (view.sees_all or view.knowers),
        at=at,
    )
    universe = require_universe(store, viewer, view.universe)
    return replace(scope, view=open_view(store, viewer, universe, standpoint))
