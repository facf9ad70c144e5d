"""The relationships and placements between entities, and which of them a walk follows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

from pydantic import Field

from cypher.statements import statement
from graph.canon.claim_reads import Direction, Viewed
from graph.canon.claims import Placement
from graph.canon.entity import Entity
from graph.canon.entity_reads import entities_by_id
from graph.canon.mentions import bind
from graph.canon.tree import ancestries, may_loop
from graph.canon.view import View
from graph.canon.vocabulary import MOVE, SYMMETRIC, relationship_type
from graph.errors import ErrorCode, refusal
from graph.inputs import Input, Label, Title
from graph.library.traits import EntityKind
from graph.store.database import Database, Row

_AMONG = statement("queries/surroundings/among")
MOST_TIES = 5_000


class TieFilter(Input):
    types: list[Label] | None = Field(default=None, max_length=100)
    placements: bool | None = None
    kinds: list[EntityKind] | None = None
    direction: Direction | None = None
    avoid: list[Title] | None = Field(default=None, max_length=100)


@dataclass(frozen=True)
class Walk:
    """Which of a view's ties are followed, and to which entities."""

    view: View
    types: tuple[str, ...] | None = None
    placements: bool = False
    kinds: tuple[str, ...] | None = None
    direction: Direction = Direction.BOTH
    avoided: frozenset[str] = frozenset()
    # The entities whose placement closes a loop in this view.
    orphans: tuple[str, ...] = ()

    @classmethod
    def read(cls, database: Database, view: View, raw: Mapping[str, Any] | None) -> "Walk":
        given = TieFilter.read(raw or {}, "along")
        types = None if given.types is None else tuple(map(relationship_type, given.types))
        return cls(
            view,
            types,
            placements=bool(given.placements) or MOVE in (types or ()),
            kinds=None if given.kinds is None else tuple(given.kinds),
            direction=given.direction or Direction.BOTH,
            avoided=frozenset(each.uid for each in bind(database, view, given.avoid or [], None, "along", "avoid")),
        )

    @property
    def backwards(self) -> "Walk":
        turned = {Direction.OUT: Direction.IN, Direction.IN: Direction.OUT}
        return replace(self, direction=turned.get(self.direction, self.direction))

    @property
    def _end(self) -> str | None:
        return {Direction.OUT: "subject", Direction.IN: "object"}.get(self.direction)

    def leads_from(self, uid: str, tie: Viewed) -> bool:
        return self._end is None or getattr(tie.claim, self._end) == uid or type_of(tie) in SYMMETRIC

    def ask(self, passed: Iterable[str] = (), goals: Sequence[str] = (), **more: Any) -> Row:
        """It does not enter what it has `passed`, and enters its `goals` whatever they are."""
        return self.view.ask(
            types=self.types,
            placements=self.placements,
            orphans=self.orphans,
            kinds=self.kinds,
            end=self._end,
            symmetric=sorted(SYMMETRIC),
            goals=goals,
            # A map, since a list would be searched from its start for every tie.
            passed=dict.fromkeys((*passed, *self.avoided.difference(goals)), True),
            **more,
        )


def type_of(tie: Viewed) -> str:
    return MOVE if isinstance(tie.claim, Placement) else str(tie.claim.type)


def check_range(number: int, field: str, least: int, most: int) -> None:
    if not least <= number <= most:
        code = ErrorCode.INVALID if number < least else ErrorCode.TOO_LARGE
        raise refusal(code, f"{field} must be between {least} and {most}, not {number}.", field)


def entities_of(database: Database, view: View, uids: Iterable[str]) -> dict[str, Entity]:
    return {each.uid: each for each in entities_by_id(database, [(view, uid) for uid in uids]) if each}


def by_name(entity: Entity) -> tuple[str, int]:
    return entity.names[0].sort, entity.names[0].order


def ties_among(database: Database, walk: Walk, via: Mapping[str, str]) -> tuple[list[Viewed], bool]:
    """The ties among some entities, oldest first, and whether there are more. Each maps to the one before it, or ""."""
    rows = database.run(_AMONG, ask=walk.ask(via=via), rows=MOST_TIES + 1) if len(via) > 1 else []
    ties = [Viewed.of(walk.view, row) for row in rows[:MOST_TIES]]
    return sorted(ties, key=lambda tie: tie.claim.order), len(rows) > MOST_TIES


def by_ends(ties: Iterable[Viewed]) -> dict[frozenset[str], list[Viewed]]:
    pairs: dict[frozenset[str], list[Viewed]] = {}
    for tie in ties:
        pairs.setdefault(frozenset(tie.claim.entities), []).append(tie)
    return pairs


class Tied(Protocol):
    @property
    def ties(self) -> Sequence[Viewed]: ...


T = TypeVar("T", bound=Tied)


def without_loops(database: Database, walk: Walk, find: Callable[[Walk], T]) -> T:
    """What a walk finds, by no placement that the view drops from a loop.

    Loops are rare, so it walks first and again if it met one, rather than climb the tree from every entity passed.
    """
    while True:
        found = find(walk)
        placed = [str(tie.claim.subject) for tie in found.ties if isinstance(tie.claim, Placement)]
        above = ancestries(database, [(walk.view, uid) for uid in placed]) if may_loop(walk.view) else []
        orphans = [uid for uid, each in zip(placed, above, strict=False) if not each.ancestors]
        if not orphans:
            return found
        walk = replace(walk, orphans=(*walk.orphans, *orphans))
