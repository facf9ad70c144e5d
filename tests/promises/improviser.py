"""Makes up changes. Most fit the world as it stands; some are meant to be refused, or to say nothing new."""

from tests import worlds
from tests.promises.model.snapshot import PUBLIC, Claim, Entity

# Few, so that names collide, slots are fought over and sentences repeat.
NAMES = ["Ash", "Birch", "Cedar", "Dell", "Elm", "Fern", "Gorse", "Hazel", "Ivy", "Larch", "Moss", "Oak", "Pine"]
NAMES += [f"Old {name}" for name in NAMES[:6]]
KINDS = ["CHARACTER", "CHARACTER", "LOCATION", "LOCATION", "LOCATION", "ITEM"]
KEYS = ["mood", "Mood", "current_task", "Current-Task"]
VALUES = ["calm", "grim", "busy"]
TYPES = ["ALLY_OF", "ally of", "owes"]
SENTENCES = ["It rained.", "A bell rang.", "Nobody came."]


class Improviser:
    def __init__(self, random, snapshot, known_ids, players):
        self.random, self.now, self.known_ids, self.players = random, snapshot, known_ids, players
        # Names that earlier changes of the same commit give.
        self.coined = []

    def chance(self, share):
        return self.random.random() < share

    def pick(self, options, otherwise=None):
        return self.random.choice(options) if options else otherwise

    def name(self):
        free = [name for name in NAMES if not self.now.named(name)]
        # A name that was given up is the one that a revert may want back.
        dropped = [claim.text for claim in self.now.all(Claim) if claim.text in free]
        name = self.pick(self.pick([free, free, dropped or free, NAMES]) or NAMES)
        return self.pick([name, name, name, name.upper(), f"The {name}"])

    def entity(self, kind=None):
        return self.pick([each for each in self.now.entities() if kind in (None, self.now[each].kind)])

    def mention(self, entity=None):
        if not entity and self.coined and self.chance(0.4):
            return self.pick(self.coined)
        entity = entity or self.entity()
        if not entity or self.chance(0.03):
            return self.pick([*NAMES, *(id for id in self.known_ids if id.startswith("#entity"))])
        merged = [each.id for each in self.now.all(Entity) if each.merged_into == entity and each.id in self.known_ids]
        return self.pick([entity, entity, self.pick(self.now.names_in_use(entity)).text, *merged[:1]])

    def knowers(self):
        players = [each for each in self.players if self.now.survivor(each)]
        others = list(filter(None, [self.entity("CHARACTER")]))
        return self.pick([[], players[:1], players[:1], players[1:], players[1:], players, others])

    def details(self):
        return self.pick([None, None, None, worlds.secret(*self.knowers()), worlds.secret(*self.knowers())])

    def claim(self, fits=lambda claim: True):
        claims = [claim for claim in self.now.all(Claim) if fits(claim) and (not claim.retconned or self.chance(0.2))]
        # Names outnumber the rest, and an only name can be neither ended nor retconned.
        spare = [claim for claim in claims if claim.kind != "NAME" or len(self.now.names(claim.subject)) > 1]
        return self.pick(spare if spare and self.chance(0.9) else claims, Claim("FACT", "Ash", id="clm_absent"))

    def create(self):
        more = {"distinct": self.chance(0.2), "details": self.details()}
        more |= {"aliases": [self.name()]} if self.chance(0.3) else {}
        more |= {"parent": self.mention()} if self.chance(0.5) else {}
        self.coined.append(self.name())
        return worlds.create(self.pick(KINDS), self.coined[-1], **more)

    def rename(self, entity=None):
        return worlds.rename(self.mention(entity), self.name(), distinct=self.chance(0.2), details=self.details())

    def edit(self):
        entity = self.entity()
        aliases = [name.text for name in self.now.names(entity)[1:]]
        adding = {"addAliases": [self.name()], "details": self.details()}
        edit = self.pick([adding, adding, {"name": self.name()}, {"removeAliases": [self.pick(aliases, "Ash")]}])
        return {"editEntity": {"entity": self.mention(entity), **edit}}

    def move(self, entity=None):
        parent = None if self.chance(0.15) else self.mention(self.entity("LOCATION"))
        return worlds.move(
            self.mention(entity or self.entity(self.pick(["LOCATION", None]))), parent, details=self.details()
        )

    def turn_inside_out(self):
        """A cycle, unless the child leaves in the same commit. If it leaves unseen, players are left a loop."""
        placed = self.pick(list(self.now.placements().values()))
        if not placed:
            return [self.move()]
        leaving = [worlds.move(placed.subject, None, details=self.details())] * self.chance(0.7)
        return [worlds.move(placed.others[0], placed.subject), *leaving]

    def state(self, entity=None):
        entity = entity or self.pick([None, *(claim.subject for claim in self.now.all(Claim) if claim.key)])
        return worlds.state(self.mention(entity), self.pick(KEYS), self.pick(VALUES), details=self.details())

    def relate(self, entity=None):
        type = self.pick([*TYPES, *TYPES, "located in"])
        return worlds.relate(self.mention(entity), type, self.mention(), details=self.details())

    def sentence(self, entity=None):
        kind = self.pick(["FACT", "MEMORY"])
        subject = self.mention(entity or self.entity("CHARACTER" if kind == "MEMORY" else None))
        involves = [self.mention() for _ in range(self.pick([0, 0, 1, 2]))]
        return worlds.fact(subject, self.pick(SENTENCES), kind, involves=involves, details=self.details())

    def end(self):
        return worlds.end(self.claim().id, details=self.details())

    def correct(self):
        claim = self.claim(lambda claim: claim.kind != "PLACEMENT" or self.chance(0.1))
        wording = {"NAME": {"text": self.name()}, "STATE": {"value": self.pick(VALUES)}}
        wording["RELATIONSHIP"] = {"type": self.pick(TYPES)}
        return {"correctClaim": {"claim": claim.id, **wording.get(claim.kind, {"text": self.pick(SENTENCES)})}}

    def _selection(self, claim):
        return self.pick([{"claims": [claim.id]}, {"entities": [claim.subject]}])

    def reveal(self):
        claim = self.claim(lambda claim: claim.audience is not PUBLIC or self.chance(0.1))
        whole = {"revealSelection": self._selection(claim) | {"characters": self.knowers()}}
        return self.pick([worlds.reveal(claim.id, *self.knowers()), whole])

    def conceal(self):
        claim = self.claim()
        characters = self.knowers() if claim.audience or self.chance(0.1) else []
        return {"concealSelection": self._selection(claim) | {"characters": characters}}

    def retcon(self):
        claim = self.claim()
        if self.chance(0.45):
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

    def addition(self):
        return self.pick([self.create, self.rename, self.edit, self.move, self.state, self.relate, self.sentence])()

    def revision(self):
        return self.pick([self.end, self.correct, self.reveal, self.conceal])()

    def anything(self):
        rarer = [self.revision, self.revision, self.retcon, self.merge, self.split, self.retire]
        return self.addition() if self.chance(0.65) else self.pick(rarer)()
