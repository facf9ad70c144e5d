"""The reference model's canon at one commit: a plain dictionary of values. It imports nothing of the product."""

from dataclasses import dataclass

# An audience is this, or the frozenset of characters who are in on a secret.
PUBLIC = None
SYMMETRIC = {"ALLY_OF", "ENEMY_OF"}


def covers(audience, other):
    return audience is PUBLIC or (other is not PUBLIC and audience >= other)


def either(*audiences):
    return PUBLIC if PUBLIC in audiences else frozenset().union(*audiences)


def name_key(name):
    return name.lower().removeprefix("the ")


def state_key(key):
    return key.lower().replace("-", "_").replace(" ", "_")


class RefusedError(Exception):
    """Its argument is the code that the product must give."""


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
class Claim:
    kind: str
    subject: str
    # A name, a state's value, a relationship's type or a sentence.
    text: str | None = None
    # A placement's parent, a relationship's object, or those whom a sentence involves.
    others: tuple = ()
    key: str | None = None
    is_alias: bool = False
    id: str | None = None
    audience: frozenset | None = PUBLIC
    commit: int = 0
    # Its commit, its position there, and how many replacements came before it.
    order: tuple = ()
    # Its place among rivals for a slot or a name. The highest holds.
    rank: tuple = ()
    retconned: bool = False
    replaced_by: str | None = None

    @property
    def about(self):
        return {self.subject, *self.others}

    @property
    def refers_to(self):
        return self.about | (self.audience or set())

    @property
    def slot(self):
        in_slot = self.kind in ("NAME", "PLACEMENT", "STATE") and not self.is_alias
        return (self.subject, self.kind, self.key) if in_slot else None

    @property
    def meaning(self):
        if self.kind == "RELATIONSHIP" and self.text in SYMMETRIC:
            return self.text, self.about
        return self.kind, self.subject, self.key, self.text, set(self.others)


@dataclass(frozen=True)
class Ending:
    id: str
    claim: str
    audience: frozenset | None
    commit: int

    @property
    def refers_to(self):
        return self.audience or set()


def beneath(order):
    """The rank of an alias, or of what a merge brings: under all that came before it."""
    return tuple(-part for part in order)


class Snapshot(dict):
    """Entities, claims and endings by id."""

    def all(self, declared):
        return [each for each in self.values() if isinstance(each, declared)]

    def endings(self, claim):
        return [ending for ending in self.all(Ending) if ending.claim == claim.id]

    def standing(self):
        """The claims that were not retconned, highest rank first."""
        return sorted((each for each in self.all(Claim) if not each.retconned), key=lambda each: each.rank)[::-1]

    def names(self, entity):
        return [claim for claim in self.standing() if (claim.kind, claim.subject) == ("NAME", entity)]

    def names_in_use(self, entity):
        """Its name, then the others that have not ended, oldest first."""
        names = self.names(entity)
        return names[:1] + sorted((name for name in names[1:] if not self.endings(name)), key=lambda name: name.order)

    def called(self, entity, text):
        return [name for name in self.names_in_use(entity) if name_key(name.text) == name_key(text)]

    def audience_of(self, entity):
        return either(*(name.audience for name in self.names(entity)))

    def entities(self):
        named = {claim.subject for claim in self.standing() if claim.kind == "NAME"}
        return [entity.id for entity in self.all(Entity) if entity.exists and entity.id in named]

    def named(self, text):
        return [entity for entity in self.entities() if self.called(entity, text)]

    def survivor(self, entity):
        """The entity that an id leads to today, if any."""
        while entity in self and self[entity].merged_into:
            entity = self[entity].merged_into
        return entity if entity in self.entities() else None

    def in_slot(self, slot):
        return [claim for claim in self.standing() if claim.slot == slot]

    def holder(self, slot):
        """A slot's value: its last claim, unless that has ended."""
        return next((last for last in self.in_slot(slot)[:1] if not self.endings(last)), None)

    def placements(self):
        held = (self.holder((entity, "PLACEMENT", None)) for entity in self.entities())
        return {claim.subject: claim for claim in held if claim and claim.others}

    def on_loops(self):
        """For each entity that is inside itself, the placements that make its loop."""
        placements, loops = self.placements(), {}
        for start in placements:
            path, at = [], start
            while at in placements and placements[at] not in path:
                path.append(placements[at])
                at = placements[at].others[0]
            if at == start:
                loops[start] = path
        return loops

    def changed_from(self, earlier):
        return [id for id in {**earlier, **self} if earlier.get(id) != self.get(id)]
