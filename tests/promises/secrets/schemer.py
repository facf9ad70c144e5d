"""Makes up the secrets of one universe: anything at all, so long as the player is not to learn of it."""

from tests.promises.secrets.authors import CLAIMS, ENTITIES, HORIZON, KEYS, TIES, Author, makes
from tests.promises.secrets.chronicler import VEILED
from tests.promises.secrets.opening import declaration
from tests.worlds import (
    create,
    dated,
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

# In every secret text, and in no request but a search.
CANARY = "xyzzy"
AGENT = "Fate"
OTHERS = ("@birch", "@cole")


class Schemer(Author):
    """`guess` is a secret name and key that the player asks for, so it has no canary."""

    def __init__(self, random, public, guess, has_secrets=True):
        super().__init__(random, "s")
        self.public, self.guess, self.has_secrets = public, guess, has_secrets
        self.veiled_numbers = set()

    def text(self):
        return f"{CANARY} {self.phrase()}"

    def name(self):
        """Some are namesakes of what is public, or begin as those do."""
        return self.pick([self.text(), f"Birch {self.text()}", self.pick(["Key", "Port", *self.public.names])])

    def audience(self):
        return secret(*self.random.sample(OTHERS, self.random.randrange(3)))

    def details(self):
        grounds = self.public.all("sentence")
        more = {"rationale": self.text(), "dependsOn": self.random.sample(grounds, min(2, len(grounds)))}
        return self.audience() | self.dates() | more

    def anything(self, *sorts):
        return self.pick(self.all(*sorts) + self.public.all(*sorts))

    def hidden(self, *sorts):
        return self.one(*sorts) if self.all(*sorts) else None

    def number_in(self, band):
        number = f"{band * 20 + self.random.randint(1, 18)}.{self.random.randrange(1001, 9999, 10)}"
        self.veiled_numbers.add(number)
        return number

    def with_secrets(self, details):
        cited = [*self.all("turn"), *(f"{source}.passage" for source in self.all("source"))]
        more = {
            "evidence": [{"id": self.pick(cited), "quote": CANARY}] if cited else [],
            "dependsOn": self.all("ground"),
            "knownTo": [self.pick(OTHERS)] if self.has_secrets and "knownTo" in details else [],
        }
        return details | {key: details[key] + each for key, each in more.items() if each and self.maybe(True)}

    def consequences(self):
        return [state("@cole", "fate", self.text(), details=secret())] if self.has_secrets else []

    def hidden_state(self):
        if not self.has_secrets:
            return {}
        ticking = {"max": 9, "advance": {"every": "2 days"}, "set_piece": {"text": self.text(), "secret": True}}
        return {
            "meters": {self.guess: {"label": self.text()}, f"{CANARY}_guilt": {"per": "character", "owners": [AGENT]}},
            "clocks": {f"{CANARY}_doom": ticking},
            "tracks": {f"{CANARY}_plot": {"list": True}},
            "endings": {f"{self.guess}_end": {"title": self.text(), "score": self.guess}},
        }

    @makes()
    def entity(self, kind=None, name=None):
        more = {"description": self.text(), "parent": self.maybe(self.public.one("LOCATION")), "distinct": True}
        return create(kind or self.pick(ENTITIES), name or self.name(), details=self.audience(), **more)

    @makes("name")
    def renaming(self):
        return rename(self.anything(*ENTITIES, "spare"), self.name(), distinct=True, details=self.details())

    @makes()
    def alias(self):
        aliases = [self.pick([self.text(), f"{self.guess} the Younger"])]
        return {"editEntity": {"entity": self.anything(*ENTITIES), "addAliases": aliases, "details": self.audience()}}

    @makes("placement")
    def moving(self):
        return move(self.anything("CHARACTER", "ITEM", "spare"), self.anything("LOCATION"), details=self.details())

    @makes("placement")
    def stowing(self):
        return move(self.public.one("CHARACTER"), self.public.one("spare"), details=self.details())

    @makes("placement")
    def moving_openly_to_a_hidden_place(self):
        return move(self.public.one("CHARACTER", "ITEM"), self.one("LOCATION"), details=self.dates())

    @makes("state")
    def setting(self):
        key = self.pick([*KEYS, f"{self.guess} mark"])
        return state(self.anything("CHARACTER", "spare"), key, self.text(), details=self.details())

    @makes("tie")
    def tie(self):
        ends = self.anything("CHARACTER"), self.pick(TIES), self.anything("CHARACTER", "FACTION", "ITEM", "spare")
        return relate(*ends, details=self.details())

    @makes("tie")
    def open_tie_to_a_hidden_entity(self):
        return relate(self.one("CHARACTER"), self.pick(TIES), self.public.one("FACTION", "ITEM"))

    @makes("sentence")
    def sentence(self):
        kind = self.pick(["FACT", "EVENT", "CONTEXT"])
        more = {"activation": {"constant": True}} if kind == "CONTEXT" else {}
        return fact(self.anything(*ENTITIES), self.text(), kind, involves=["@ash"], details=self.details(), **more)

    @makes("sentence")
    def open_sentence_about_a_hidden_entity(self):
        return fact(self.public.one(*ENTITIES), self.text(), "EVENT", involves=[self.one(*ENTITIES)])

    @makes("sentence")
    def goal(self):
        wanted = {"involves": ["@key"], "goal": {"aim": self.pick(["GAIN", "PROTECT", "DESTROY"])}}
        return fact(self.anything("CHARACTER", "FACTION"), self.text(), details=self.audience(), **wanted)

    @makes("state")
    def death(self):
        return state(self.pick(OTHERS), "status", "dead", details=self.audience() | dated("day 1"))

    @makes("sentence")
    def memory(self):
        return fact(self.pick(OTHERS), self.text(), "MEMORY", involves=["@ash"], importance=1)

    @makes()
    def ending(self):
        return end(self.anything(*CLAIMS), details=self.details() | {"validUntil": None})

    @makes()
    def retconning(self):
        return retcon(self.take(*CLAIMS, "name"), reason=self.text())

    @makes()
    def telling_others(self):
        claim = self.pick(self.all(*CLAIMS) + self.public.all("untold"))
        return reveal(claim, self.pick(OTHERS), at=self.maybe(self.day()))

    @makes()
    def telling_the_player_later(self):
        return reveal(self.one(*CLAIMS, "name"), *self.pick([["@ash"], []]), at=self.day(HORIZON))

    @makes()
    def unveiling_later(self):
        chosen = {"entities": [self.one(*ENTITIES)], "characters": self.maybe(["@ash"])}
        return {"revealSelection": chosen | {"at": self.day(HORIZON)}}

    @makes()
    def merging_or_retiring(self):
        duplicate = self.take("CONCEPT")
        return self.pick([retire(duplicate), merge(duplicate, self.hidden("CONCEPT") or duplicate)])

    @makes("number")
    def number_in_the_same_band(self):
        meter, day = self.pick(VEILED), self.random.randint(1, self.public.today)
        band = [band for since, band in self.public.bands[meter] if since <= day][-1]
        return value(*meter, to=self.number_in(band), why=self.text(), details=dated(f"day {day}"))

    @makes("number")
    def number_to_come(self):
        number = self.number_in(self.random.randrange(5))
        return value(*self.pick(VEILED), to=number, why=self.text(), details=dated(self.day(HORIZON)))

    @makes("number")
    def hidden_value(self):
        key, entity = self.pick([(self.guess, None), (f"{CANARY}_guilt", "@ash"), (f"{CANARY}_doom", None)])
        return value(key, entity, by=self.random.randint(1, 9), why=self.text())

    @makes()
    def redeclaring(self):
        return declaration(self.hidden_state())

    @makes()
    def intending(self):
        return {"chooseEnding": {"ending": self.pick(["bride", f"{self.guess}_end"])}}
