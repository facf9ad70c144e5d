"""The reference model's canon at one commit: a plain dictionary of values, read as true at its clock."""

from tests.promises.model.audiences import either
from tests.promises.model.times import ALWAYS, has_passed
from tests.promises.model.values import CLOCK, Claim, Ending, Entity, Told, name_key


class RefusedError(Exception):
    """Its argument is the code that the product must give."""


class Snapshot(dict):
    """Entities, claims, endings and the clock's setting by id."""

    def all(self, declared):
        return [each for each in self.values() if isinstance(each, declared)]

    @property
    def clock(self):
        return self[CLOCK].moment if CLOCK in self else max((each.latest for each in self.all(Told)), default=ALWAYS)

    @property
    def at(self):
        return self.clock

    def endings(self, claim):
        return [ending for ending in self.all(Ending) if ending.claim == claim.id]

    def has_ended(self, claim, at):
        return has_passed(claim.until, at) or any(ending.moment <= at for ending in self.endings(claim))

    def standing(self):
        return [each for each in self.all(Claim) if not each.retconned]

    def names(self, entity):
        """First the one that it goes by: the last given, or else the first to come, or else an alias."""
        at, own = self.at, [each for each in self.standing() if each.subject == entity and each.kind == "NAME"]
        own.sort(key=lambda name: name.height, reverse=True)
        return sorted(own, key=lambda name: (name.is_beneath, not name.is_beneath and max(name.moment, at)))

    def names_in_use(self, entity):
        """Its name, then the others that have not ended, oldest first. Those to come are among them."""
        names = self.names(entity)
        others = (name for name in names[1:] if not self.has_ended(name, self.at))
        return names[:1] + sorted(others, key=lambda name: name.order)

    def called(self, entity, text):
        return [name for name in self.names_in_use(entity) if name_key(name.text) == name_key(text)]

    def audience_of(self, entity):
        """Who knows of it today."""
        return either(*(name.audience_at(self.clock) for name in self.names(entity)))

    def entities(self):
        named = {claim.subject for claim in self.standing() if claim.kind == "NAME"}
        return [entity.id for entity in self.all(Entity) if entity.exists and entity.id in named]

    def named(self, text):
        ever = {
            each.subject for each in self.standing() if each.kind == "NAME" and name_key(each.text) == name_key(text)
        }
        return [entity for entity in self.entities() if entity in ever and self.called(entity, text)]

    def survivor(self, entity):
        """The entity that an id leads to today, if any."""
        while entity in self and self[entity].merged_into:
            entity = self[entity].merged_into
        return entity if entity in self.entities() else None

    def in_slot(self, slot):
        """Highest first."""
        return sorted((each for each in self.standing() if each.slot == slot), key=lambda each: each.height)[::-1]

    def last(self, slot, at):
        return next((claim for claim in self.in_slot(slot) if claim.moment <= at), None)

    def holder(self, slot, at):
        """A slot's value: its last claim, unless that has ended."""
        last = self.last(slot, at)
        return last if last and not self.has_ended(last, at) else None

    def placements(self):
        at = self.at
        held = (self.holder((entity, "PLACEMENT", None), at) for entity in self.entities())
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
