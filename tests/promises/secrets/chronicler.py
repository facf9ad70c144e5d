"""Makes up what happens in both universes: what is public, and the secrets that the player knows."""

from tests.promises.secrets.authors import CLAIMS, ENTITIES, HORIZON, KEYS, TIES, Author, makes
from tests.worlds import (
    clock,
    create,
    end,
    fact,
    merge,
    move,
    relate,
    rename,
    retcon,
    retire,
    reveal,
    secret,
    state,
    value,
)

NAMES = ("Dell", "Elm", "Fern", "Gorse", "Hazel", "Ivy", "Juniper", "Larch", "Moss", "Nettle", "Oak", "Pine")
VEILED = (("favor", None), ("trust", "@birch"))


def _ash_and_strangers(schemer):
    return ["@ash", *filter(None, [schemer.hidden("CHARACTER")])]


class Chronicler(Author):
    def __init__(self, random):
        super().__init__(random, "p")
        self.today = 3
        self.names = []
        self.placed = {("@ash", "@inn"), ("@birch", "@port"), ("@key", "@inn")}
        # For each veiled meter, the day on which it entered each band.
        self.bands = {meter: [(0, 0)] for meter in VEILED}

    def name(self):
        self.names.append(f"{self.pick(NAMES)} {next(self.numbers)}")
        return self.names[-1]

    def details(self, dated=True):
        """What else a claim cites, rests on or is known to is a secret, and differs."""
        known = self.maybe(secret("@ash"), 0.3) or {}
        cited = self.maybe(self.pick([*self.all("turn"), f"{self.one('source')}.passage"]))
        shared = (
            known | (self.dates() if dated else {}) | {"evidence": [{"id": cited, "quote": "Said"}] if cited else []}
        )
        shared["dependsOn"] = self.random.sample(self.all("sentence"), min(1, len(self.all("sentence"))))
        return lambda schemer: schemer.with_secrets(shared)

    @makes()
    def entity(self):
        known = self.maybe(secret("@ash"), 0.3)
        return create(self.pick(ENTITIES), self.name(), description=self.phrase(), distinct=True, details=known)

    @makes()
    def renaming(self):
        return rename(self.one("ITEM", "CONCEPT", "FACTION"), self.name(), distinct=True, details=self.details())

    @makes()
    def alias(self):
        return {"editEntity": {"entity": self.one(*ENTITIES), "addAliases": [self.name()]}}

    @makes("placement")
    def moving(self):
        # Never to where it has been: that is the documented case in which a secret shows.
        pairs = [(each, place) for each in self.all("CHARACTER", "ITEM") for place in self.all("LOCATION")]
        pair = self.pick([each for each in pairs if each not in self.placed])
        self.placed.add(pair)
        return move(*pair, details=self.details())

    @makes("state")
    def setting(self):
        return state(self.one("CHARACTER"), self.pick(KEYS), self.phrase(), details=self.details())

    @makes("tie")
    def tie(self):
        subject = self.one("CHARACTER")
        other = self.pick([each for each in self.all("CHARACTER", "FACTION", "ITEM") if each != subject])
        return relate(subject, self.pick(TIES), other, weight=self.maybe(self.random.random()), details=self.details())

    def _sentence(self, kind, **more):
        return fact(self.one(*ENTITIES), self.phrase(), kind, involves=[self.one(*ENTITIES)], **more)

    @makes("sentence")
    def fact(self):
        return self._sentence("FACT", details=self.details())

    @makes("sentence")
    def event(self):
        return self._sentence("EVENT", details=self.details())

    @makes("sentence")
    def context(self):
        return self._sentence("CONTEXT", details=self.details())

    @makes("sentence")
    def axiom(self):
        return fact(None, self.phrase(), "AXIOM", domain="magic", details=self.details())

    @makes("sentence")
    def memory(self):
        return fact("@ash", self.phrase(), "MEMORY", importance=self.random.random())

    @makes("untold")
    def secret_to_be_told(self):
        return self._sentence("EVENT", details=secret())

    @makes()
    def telling(self):
        return reveal(self.take("untold"), *self.pick([["@ash"], []]), at=self.day(1, self.today))

    @makes()
    def ending(self):
        return end(self.take(*CLAIMS), details=self.maybe(secret("@ash"), 0.3))

    @makes()
    def retconning(self):
        replacement = self.maybe(self._sentence("FACT"))
        return retcon(self.take("sentence"), replacement) if replacement else retcon(self.take(*CLAIMS))

    @makes()
    def correction(self):
        return {"correctClaim": {"claim": self.one("sentence"), "text": self.phrase()}}

    @makes()
    def concealment(self):
        return {"concealSelection": {"claims": [self.take(*CLAIMS)]}}

    @makes()
    def merging(self):
        return merge(self.take("spare"), "@key")

    @makes()
    def retiring(self):
        return retire(self.take("spare"))

    def passing_time(self):
        self.today = min(self.today + self.random.randint(1, 4), HORIZON - 1)
        return clock(f"day {self.today}")

    @makes()
    def public_value(self):
        key, entity = self.pick([("siege", None), ("hp", self.one("CHARACTER"))])
        return value(key, entity, to=str(next(self.numbers)))

    @makes()
    def omen(self):
        return value("omens", add=[self.phrase()])

    def new_band(self):
        meter, band = self.pick(VEILED), self.random.randrange(5)
        self.bands[meter].append((self.today, band))
        return lambda schemer: value(*meter, to=schemer.number_in(band), why=schemer.text())

    def _plan(self, **more):
        plan = {"title": self.phrase(), "details": self.maybe(secret("@ash"), 0.3), **more}
        return plan | {"consequences": lambda schemer: schemer.consequences()}

    @makes("plan")
    def scheduling(self):
        at = self.day(HORIZON)
        return {"scheduleEvent": self._plan(at=at, every=self.maybe("week"), involves=[self.one(*ENTITIES)])}

    @makes("plan")
    def deadline(self):
        return {"setDeadline": self._plan(due=self.day(self.today + 5), involves=[self.one(*ENTITIES)])}

    @makes("contract")
    def contract(self):
        return {"offerContract": self._plan(parties=["@ash", "@birch"], expires=self.day(HORIZON))}

    @makes()
    def terms(self):
        return {"moveContract": {"contract": self.one("contract"), "to": "TERMS", "terms": self.phrase()}}

    @makes()
    def presence(self):
        block = {"start": "00:00", "end": "12:00", "status": "IDLE", "activity": self.phrase()}
        return {"setPresence": {"character": self.pick(["@birch", "@cole"]), "blocks": [block]}}

    @makes("source", "sourceAdd")
    def source(self):
        return {"passages": [f"Said: {self.phrase()}" for _ in range(3)], "visibility": "PUBLIC"}

    @makes("story", "storyCreate")
    def story(self):
        visibility = self.pick(["PUBLIC", "SECRET"])
        return {"input": {"title": self.name(), "visibility": visibility, "cast": _ash_and_strangers}}

    @makes("scene", "sceneCreate")
    def scene(self):
        scene = {"title": self.name(), "visibility": self.pick(["PUBLIC", "SECRET"]), "at": self.maybe(self.day())}
        scene["participants"] = _ash_and_strangers
        scene["location"] = self.maybe(self.one("LOCATION")) or (lambda schemer: schemer.hidden("LOCATION"))
        return {"story": self.one("story"), "input": scene}

    @makes("turn", "turnAppend")
    def turn(self):
        return {"scene": self.one("scene"), "input": {"text": f"Said: {self.phrase()}"}}
