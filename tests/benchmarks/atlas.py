"""A seeded world of any size: a tree of places, the people and things in them, and ten claims for each."""

from random import Random

from tests.worlds import create, fact, relate, secret, state

PLAYER = "Wanderer"

BRANCHING = 8
SYLLABLES = [start + vowel for start in "bdfgklmnprstvz" for vowel in "aeiou"]
KINDS = ["CHARACTER"] * 5 + ["ITEM"] * 2 + ["FACTION"]
TIES = ["ALLY_OF", "ENEMY_OF", "OWES", "KNOWS"]


class Atlas:
    def __init__(self, size, seed):
        self._random = Random(seed)
        names = {PLAYER: None}
        while len(names) < size:
            names[f"{self._word(3)} {self._word(2)}"] = None
        _, *others = names
        self.places, self.dwellers = others[: size // 5], [PLAYER, *others[size // 5 :]]
        self.hidden = set(self._random.sample(self.dwellers[1:], size // 20))
        self.public = [name for name in names if name not in self.hidden]

    def _word(self, syllables):
        return "".join(self._random.choices(SYLLABLES, k=syllables)).title()

    def changes(self):
        """Every entity, and then what is said of each, so that all can refer to all."""
        yield create("LOCATION", self.places[0], aliases=["Everywhere"])
        for at, place in enumerate(self.places[1:]):
            yield create("LOCATION", place, parent=self.places[at // BRANCHING])
        for name in self.dwellers:
            kind = "CHARACTER" if name == PLAYER else self._random.choice(KINDS)
            details = secret() if name in self.hidden else None
            yield create(kind, name, parent=self._random.choice(self.places), details=details)
        everyone = self.places + self.dwellers
        for name in everyone:
            yield from self._claims(name, everyone)

    def _claims(self, name, everyone):
        """Eight, beside its name and its placement."""
        yield state(name, "condition", "new")
        yield state(name, "condition", "worn", details=self._sometimes_secret())
        yield state(name, "mood", self._word(2))
        others = [other for other in self._random.sample(everyone, 3) if other != name]
        for other in others[:2]:
            yield relate(name, self._random.choice(TIES), other, details=self._sometimes_secret())
        for _ in range(3):
            text = f"It is said in {self._word(3)} that {self._word(2)} once came this way."
            yield fact(name, text, details=self._sometimes_secret())

    def _sometimes_secret(self):
        return self._random.choices([None, secret(), secret(PLAYER)], weights=[8, 1, 1])[0]
