"""Makes up things to add. Most fit the world as it stands; some are meant to be refused, or to say nothing new."""

from tests import worlds
from tests.promises.dice import Dice
from tests.promises.model.values import Claim, Entity

# Few, so that names collide, slots are fought over and sentences repeat.
NAMES = ["Ash", "Birch", "Cedar", "Dell", "Elm", "Fern", "Gorse", "Hazel", "Ivy", "Larch", "Moss", "Oak", "Pine"]
NAMES += [f"Old {name}" for name in NAMES[:6]]
KINDS = ["CHARACTER", "CHARACTER", "LOCATION", "LOCATION", "LOCATION", "ITEM"]
KEYS = ["mood", "Mood", "current_task", "Current-Task"]
VALUES = ["calm", "grim", "busy"]
TYPES = ["ALLY_OF", "ally of", "owes"]
SENTENCES = ["It rained.", "A bell rang.", "Nobody came."]


class Inventor(Dice):
    def __init__(self, random, snapshot, known_ids, players):
        super().__init__(random, snapshot.clock)
        self.now, self.known_ids, self.players = snapshot, known_ids, players
        # Names that earlier changes of the same commit give.
        self.coined = []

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

    def secrecy(self):
        return worlds.secret(*self.knowers()) if self.chance(0.4) else {}

    def details(self):
        return self.secrecy() | self.dates() or None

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
        leaving = [worlds.move(placed.subject, None, details=self.secrecy() or None)] * self.chance(0.7)
        return [worlds.move(placed.others[0], placed.subject), *leaving]

    def loop_to_come(self):
        """A cycle that lies ahead of the clock."""
        placed = self.pick(list(self.now.placements().values()))
        soon = worlds.dated(self.soon())
        return worlds.move(placed.others[0], placed.subject, details=soon) if placed else self.move()

    def state(self, entity=None):
        entity = entity or self.pick([None, *(claim.subject for claim in self.now.all(Claim) if claim.key)])
        return worlds.state(self.mention(entity), self.pick(KEYS), self.pick(VALUES), details=self.details())

    def relate(self, entity=None):
        type = self.pick([*TYPES, *TYPES, "located in"])
        return worlds.relate(self.mention(entity), type, self.mention(), details=self.details())

    def sentence(self, entity=None):
        kind = self.pick(["FACT", "FACT", "MEMORY", "MEMORY", "EVENT", "EVENT", "CONTEXT", "AXIOM"])
        subject = self.mention(entity or self.entity("CHARACTER" if kind == "MEMORY" else None))
        involves = [self.mention() for _ in range(self.pick([0, 0, 1, 2]))]
        return worlds.fact(subject, self.pick(SENTENCES), kind, involves=involves, details=self.details())

    def echo(self):
        """What a claim says, said again: of the same time, of another or of none."""
        claim = self.pick(self.now.all(Claim))
        if not claim:
            return self.create()
        details = self.secrecy() | self.pick([{}, worlds.dated(*claim.dates), worlds.dated(self.date()), self.dates()])
        others = list(map(self.mention, claim.others))
        subject, other = self.mention(claim.subject), next(iter(others), None)
        sayings = {
            "NAME": {"editEntity": {"entity": subject, "addAliases": [claim.text], "details": details}}
            if claim.is_alias
            else worlds.rename(subject, claim.text, details=details),
            "PLACEMENT": worlds.move(subject, other, details=details),
            "STATE": worlds.state(subject, claim.key, claim.text, details=details),
            "RELATIONSHIP": worlds.relate(subject, claim.text, other, details=details),
        }
        return sayings.get(claim.kind) or worlds.fact(subject, claim.text, claim.kind, involves=others, details=details)

    def addition(self):
        makers = [self.create, self.rename, self.edit, self.move, self.state, self.relate, self.sentence, self.echo]
        return self.pick(makers)()
