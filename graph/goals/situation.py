"""A view's goals, with what holds and contains their targets and how their subjects stand, in memory."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from graph.canon.claims import Claim, Fact, Placement, Relationship
from graph.canon.entity import Entity
from graph.canon.view import View
from graph.goals.goal import LEAST, Goal, GoalAim
from graph.library.traits import EntityKind
from nlp.names import fold

_HOLDING = {"OWNS": "owned by", "RULES": "ruled by", "CONTROLS": "controlled by", "HOLDS": "held by"}
_SERVING = {"LEADS": "leader of", "MEMBER_OF": "a member of", "WORKS_FOR": "in the pay of", "SERVES": "in service to"}
_FRIENDLY = {"ALLY_OF": "allies", "ALLIED_WITH": "allies", "FRIEND_OF": "friends"}
_HOSTILE = {"ENEMY_OF": "enemies", "AT_WAR_WITH": "at war", "RIVAL_OF": "rivals"}
TIES = frozenset({*_HOLDING, *_SERVING, *_FRIENDLY, *_HOSTILE})

Pair = frozenset[str]


class Bond(Enum):
    INSIDE = auto()
    HELD = auto()
    SERVES = auto()


@dataclass(frozen=True)
class Belonging:
    """That one entity is part of another, so that what befalls either touches both."""

    part: str
    whole: str
    bond: Bond
    # What stands between their names: "the bell, owned by the Ringers".
    words: str
    claims: tuple[Claim, ...]


@dataclass(frozen=True)
class Standing:
    """An alliance or an enmity."""

    words: str
    weight: float
    claim: Relationship


@dataclass(frozen=True, eq=False)
class Pursuit:
    """One goal, towards one of its targets."""

    fact: Fact
    goal: Goal
    party: str
    aim: GoalAim
    target: str

    @property
    def weight(self) -> float:
        return weight_of(self.goal.priority)


def weight_of(priority: int) -> float:
    return (LEAST + 1 - priority) / LEAST


def backer_in(tie: Relationship, entities: Container[str]) -> str | None:
    """Whom the tie makes one of these entities belong to."""
    belonging = _belonging(tie)
    return belonging.whole if belonging and belonging.part in entities else None


def _belonging(tie: Relationship) -> Belonging | None:
    if tie.type in _HOLDING:
        return Belonging(tie.object, str(tie.subject), Bond.HELD, _HOLDING[tie.type], (tie,))
    if tie.type in _SERVING:
        return Belonging(str(tie.subject), tie.object, Bond.SERVES, _SERVING[tie.type], (tie,))
    return None


class Situation:
    """Everything is kept in the order of its claims, so that no answer depends on an id."""

    def __init__(
        self,
        view: View,
        goals: Iterable[Fact],
        ties: Iterable[Relationship],
        placements: Iterable[Placement],
        entities: Mapping[str, Entity],
    ) -> None:
        self.view, self.entities = view, entities
        self.goals: defaultdict[str, list[tuple[Fact, Goal]]] = defaultdict(list)
        self.pursuits: defaultdict[str, list[Pursuit]] = defaultdict(list)
        self.allies: defaultdict[str, dict[str, Standing]] = defaultdict(dict)
        self.enemies: defaultdict[str, dict[str, Standing]] = defaultdict(dict)
        self.members: defaultdict[str, dict[str, Belonging]] = defaultdict(dict)
        # By a method's folded spelling: its own, and the first goal that names it.
        self.methods: defaultdict[str, dict[str, tuple[str, Fact]]] = defaultdict(dict)
        self.refusals: defaultdict[str, dict[str, tuple[str, Fact]]] = defaultdict(dict)
        self._backers: defaultdict[str, dict[str, Belonging]] = defaultdict(dict)
        self._placements = {str(each.subject): each for each in placements}
        for fact in sorted(goals, key=lambda each: each.order):
            self._add_goal(fact)
        for tie in sorted(ties, key=lambda each: each.order):
            self._add_tie(tie)

    def _add_goal(self, fact: Fact) -> None:
        party, goal = str(fact.subject), Goal.from_stored(str(fact.goal))
        self.goals[party].append((fact, goal))
        for named, methods in ((self.methods, goal.methods), (self.refusals, goal.refuses)):
            for method in methods:
                named[party].setdefault(fold(method), (method, fact))
        if goal.aim:
            for target in fact.involves or [party] * (goal.aim is GoalAim.PROTECT):
                self.pursuits[target].append(Pursuit(fact, goal, party, goal.aim, target))

    def _add_tie(self, tie: Relationship) -> None:
        if belonging := _belonging(tie):
            self._backers[belonging.part].setdefault(belonging.whole, belonging)
            if belonging.bond is Bond.SERVES:
                self.members[belonging.whole].setdefault(belonging.part, belonging)
            return
        side, words = (self.allies, _FRIENDLY) if tie.type in _FRIENDLY else (self.enemies, _HOSTILE)
        # Weights have no fixed scale, so only one that reads as a share makes a tie count for less.
        standing = Standing(words[tie.type], 1.0 if tie.weight is None else min(abs(tie.weight), 1.0), tie)
        one, other = str(tie.subject), tie.object
        if other not in side[one] or side[one][other].weight < standing.weight:
            side[one][other] = side[other][one] = standing

    def name(self, uid: str) -> str:
        return self.entities[uid].name

    def both(self, pair: Pair) -> str:
        return " and ".join(map(self.name, sorted(pair, key=self.place)))

    def place(self, uid: str) -> tuple[str, int]:
        """Where an entity stands in a list by name."""
        name = self.entities[uid].names[0]
        return name.sort, name.order

    def is_a(self, uid: str, *kinds: EntityKind) -> bool:
        return self.entities[uid].kind in kinds

    def acts(self, uid: str) -> bool:
        """Whether it can take a side."""
        return uid in self.goals or self.is_a(uid, EntityKind.FACTION, EntityKind.CHARACTER)

    def containers(self, uid: str) -> list[Belonging]:
        """Nearest first."""
        found: list[Belonging] = []
        chain: tuple[Claim, ...] = ()
        at = uid
        while (placement := self._placements.get(at)) and placement.object:
            at, chain = placement.object, (*chain, placement)
            found.append(Belonging(uid, at, Bond.INSIDE, "in", chain))
        return found

    def backers(self, uid: str) -> list[Belonging]:
        """Those whom it serves, and those who hold it. An item is also held by whoever carries it."""
        found = dict(self._backers[uid])
        for around in self.containers(uid) if self.is_a(uid, EntityKind.ITEM) else ():
            if self.is_a(around.whole, EntityKind.CHARACTER, EntityKind.FACTION):
                found.setdefault(around.whole, Belonging(uid, around.whole, Bond.HELD, "held by", around.claims))
                break
        return list(found.values())

    def kinship(self, pair: Pair) -> Belonging | None:
        """That one of the two leads, belongs to or is ruled by the other."""
        one, other = sorted(pair, key=self.place)
        return self._backers[one].get(other) or self._backers[other].get(one)
