"""What the reference model's canon is made of. The model imports nothing of the product."""

from dataclasses import dataclass
from functools import cached_property

from tests.promises.model.audiences import EVERYONE, audience_of
from tests.promises.model.times import ALWAYS

SYMMETRIC = {"ALLY_OF", "ENEMY_OF"}
CLOCK = "clock"


def name_key(name):
    return name.lower().removeprefix("the ")


def state_key(key):
    return key.lower().replace("-", "_").replace(" ", "_")


def beneath(order):
    """The rank of an alias, or of what a merge brings: under all that came before it."""
    return tuple(-part for part in order)


@dataclass(frozen=True)
class Entity:
    id: str
    kind: str
    merged_into: str | None = None
    retired: bool = False

    @property
    def exists(self):
        return not (self.merged_into or self.retired)

    @property
    def refers_to(self):
        return {self.merged_into} - {None}


@dataclass(frozen=True)
class Setting:
    """Where a keeper has put the clock."""

    moment: int
    id: str = CLOCK
    refers_to = frozenset()


@dataclass(frozen=True, kw_only=True)
class Told:
    id: str | None = None
    commit: int = 0
    told: frozenset = frozenset()
    # When it begins to hold. Only if it has a date is that shown.
    moment: int = ALWAYS
    date: str | None = None
    retconned: bool = False

    @property
    def audience(self):
        """All who know it or ever will."""
        return audience_of(self.told)

    def audience_at(self, moment):
        return audience_of(each for each in self.told if each.moment <= moment)

    @property
    def refers_to(self):
        return {each.hearer for each in self.told} - {EVERYONE}

    @cached_property
    def latest(self):
        return ALWAYS if self.retconned else max([self.moment, *(each.moment for each in self.told)])


@dataclass(frozen=True)
class Ending(Told):
    claim: str


@dataclass(frozen=True)
class Claim(Told):
    kind: str
    subject: str
    # A name, a state's value, a relationship's type or a sentence.
    text: str | None = None
    # A placement's parent, a relationship's object, or those whom a sentence involves.
    others: tuple = ()
    key: str | None = None
    is_alias: bool = False
    until: str | None = None
    # Its commit, its position there, and how many replacements came before it.
    order: tuple = ()
    # Its place among the rivals of its moment for a slot or a name.
    rank: tuple = ()
    replaced_by: str | None = None

    @property
    def about(self):
        return {self.subject, *self.others}

    @property
    def refers_to(self):
        return self.about | super().refers_to

    @cached_property
    def slot(self):
        in_slot = self.kind in ("NAME", "PLACEMENT", "STATE") and not self.is_alias
        return (self.subject, self.kind, self.key) if in_slot else None

    @property
    def is_beneath(self):
        return self.rank[0] < 0

    @cached_property
    def height(self):
        """Of the rivals that have begun, the highest holds. What is beneath is so at all times."""
        return -1 if self.is_beneath else self.moment, self.rank

    @property
    def dates(self):
        return self.date, self.until

    @property
    def meaning(self):
        if self.kind == "RELATIONSHIP" and self.text in SYMMETRIC:
            return self.text, self.about
        return self.kind, self.subject, self.key, self.text, set(self.others)
