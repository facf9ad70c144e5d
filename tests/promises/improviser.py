"""Makes up changes of every sort: to what the inventor adds, those that revise canon."""

from tests import worlds
from tests.promises.inventor import SENTENCES, TYPES, VALUES, Inventor
from tests.promises.model.audiences import PUBLIC
from tests.promises.model.values import CLOCK, Claim


class Improviser(Inventor):
    def end(self):
        when = self.dates() if self.chance(0.1) else worlds.dated(self.pick([None, self.date()]))
        return worlds.end(self.claim().id, details=self.secrecy() | when)

    def correct(self):
        dates = self.pick(
            [{}, {}, {"validFrom": self.date()}, {"validUntil": self.pick([None, self.date()])}, self.span()]
        )
        claim = self.claim(lambda claim: dates or claim.kind != "PLACEMENT" or self.chance(0.1))
        wording = {"NAME": {"text": self.name()}, "STATE": {"value": self.pick(VALUES)}}
        wording["RELATIONSHIP"] = {"type": self.pick(TYPES)}
        words = {} if dates and self.chance(0.8) else wording.get(claim.kind, {"text": self.pick(SENTENCES)})
        return {"correctClaim": {"claim": claim.id, **words, **dates}}

    def _selection(self, claim):
        return self.pick([{"claims": [claim.id]}, {"entities": [claim.subject]}])

    def reveal(self):
        claim = self.claim(lambda claim: claim.audience_at(self.today) is not PUBLIC or self.chance(0.1))
        at = self.pick([None, self.date(), self.date()])
        whole = {"revealSelection": self._selection(claim) | {"characters": self.knowers(), "at": at}}
        return self.pick([worlds.reveal(claim.id, *self.knowers(), at=at), whole])

    def foreshadow(self):
        """A revelation that lies ahead of the clock."""
        claim = self.claim(lambda claim: claim.audience is not PUBLIC and not claim.audience >= set(self.players))
        return worlds.reveal(claim.id, *self.pick([[], self.knowers()]), at=self.soon())

    def conceal(self):
        claim = self.claim()
        characters = self.knowers() if claim.refers_to - claim.about or self.chance(0.1) else []
        return {"concealSelection": self._selection(claim) | {"characters": characters}}

    def retcon(self):
        claim = self.claim()
        if self.chance(0.35):
            return worlds.retcon(claim.id)
        makers = {"NAME": self.rename, "PLACEMENT": self.move, "STATE": self.state, "RELATIONSHIP": self.relate}
        make = self.pick(list(makers.values())) if self.chance(0.2) else makers.get(claim.kind, self.sentence)
        return worlds.retcon(claim.id, make(self.now.survivor(claim.subject) if self.chance(0.85) else None))

    def merge(self):
        def sort_of(entity):
            return self.now[entity].kind, self.now.audience_of(entity) is PUBLIC

        entities = self.now.entities()
        alike = [
            (one, other) for one in entities for other in entities if one != other and sort_of(one) == sort_of(other)
        ]
        pair = self.pick(alike) if alike and self.chance(0.8) else (None, None)
        return worlds.merge(*map(self.mention, pair))

    def split(self):
        entity = self.entity()
        claims = [claim.id for claim in self.now.all(Claim) if entity in claim.about and self.chance(0.3)]
        name = self.pick([self.name(), *(name.text for name in self.now.names(entity)[1:])])
        split = {"entity": self.mention(entity), "name": name, "claims": claims, "distinct": self.chance(0.2)}
        return {"splitEntity": split | {"details": self.details()}}

    def retire(self):
        spare = [entity for entity in self.now.entities() if entity not in self.players or self.chance(0.2)]
        return worlds.retire(self.mention(self.pick(spare)))

    def revision(self):
        return self.pick([self.end, self.end, self.correct, self.correct, self.reveal, self.conceal])()

    def anything(self):
        rarer = [self.revision, self.revision, self.retcon, self.merge, self.split, self.retire]
        rarer += [self.move_clock] * (CLOCK in self.now)
        return self.addition() if self.chance(0.65) else self.pick(rarer)()
