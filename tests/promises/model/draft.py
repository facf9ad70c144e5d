"""A copy of a snapshot while one commit's changes are applied to it."""

from dataclasses import replace
from itertools import count

from tests.promises.model.audiences import PUBLIC, news_in
from tests.promises.model.snapshot import RefusedError, Snapshot
from tests.promises.model.values import Entity


def refuse_if(condition, code):
    if condition:
        raise RefusedError(code)


class Draft(Snapshot):
    def __init__(self, head, commit, pins):
        super().__init__(head)
        self.commit, self.pins = commit, pins
        self.touches = set()
        self.replacing = None
        self._positions = count(1)

    def begin(self, serial):
        """Ids follow from a change's serial number, so a review makes the same ones whenever it is committed."""
        self.serial, self._made = serial, count()

    def new_id(self, prefix):
        return f"#{prefix}{self.serial}.{next(self._made)}"

    def next_order(self):
        return self.commit, next(self._positions), 0

    def put(self, value, **amended):
        self[value.id] = replace(value, **amended)
        return self[value.id]

    def mint(self, kind):
        return self.put(Entity(f"#entity{self.serial}", kind)).id

    def matches(self, mention, kind=None):
        if pinned := self.pins.get((self.serial, mention, kind)):
            refuse_if(not self.survivor(pinned), "UNKNOWN_ENTITY")
            return [self.survivor(pinned)]
        return list(filter(None, [self.survivor(mention)])) if mention.startswith("#") else self.named(mention)

    def of_kind(self, entities, kind):
        return [entity for entity in entities if kind in (None, self[entity].kind)]

    def bind(self, mention, kind=None, among=None):
        matches = among or self.matches(mention, kind)
        fitting = self.of_kind(matches, kind)
        refuse_if(not matches, "UNKNOWN_ENTITY")
        refuse_if(not fitting, "KIND_MISMATCH")
        refuse_if(len(fitting) > 1, "AMBIGUOUS_ENTITY")
        self.pins.setdefault((self.serial, mention, kind), fitting[0])
        return fitting[0]

    def characters(self, mentions):
        return frozenset(self.bind(mention, "CHARACTER") for mention in mentions or ())

    def audience(self, change, default=PUBLIC):
        details = change.get("details") or {}
        if "visibility" in details:
            return self.characters(details["knownTo"]) if details["visibility"] == "SECRET" else PUBLIC
        return self.replacing.audience if self.replacing else default

    def claim(self, id, or_retconned=False):
        refuse_if(id not in self, "NOT_FOUND")
        refuse_if(self[id].retconned and not or_retconned, "CONFLICT")
        return self[id]

    def must_be_free(self, name, entity=None):
        holders = self.named(name)
        refuse_if(holders and entity not in holders, "NAME_TAKEN")

    def must_have_a_name(self, entity):
        refuse_if(not self.names(entity), "INVALID")

    def tell(self, value, told):
        self.put(value, told=news_in([*value.told, *told]))
