"""What the public history and the secrets have in common: makers of deeds, dealt like cards, and what they made."""

from collections import defaultdict
from itertools import count

from tests.promises.secrets.sides import Deed

ENTITIES = ("CHARACTER", "LOCATION", "FACTION", "ITEM", "CONCEPT")
CLAIMS = ("state", "placement", "tie", "sentence")
KEYS = ("mood", "health", "post")
TIES = ("ALLY_OF", "MEMBER_OF", "OWNS", "LEADS", "FEARS")
WORDS = ("lantern", "harbour", "oath", "winter", "ledger", "poison", "crown", "river", "bell", "debt")
# The clock stops short of this day, so what is to be revealed on it or later stays secret.
HORIZON = 30


class NothingToUseError(Exception):
    """A maker needs something that has not been made yet."""


def makes(sort=None, mutation=None):
    """Marks a method that gives a change, or the arguments of a mutation."""

    def mark(method):
        method.made = (sort, mutation)
        return method

    return mark


class Author:
    def __init__(self, random, prefix):
        self.random, self.prefix, self.numbers = random, prefix, count(1)
        self.stock = defaultdict(list)
        self.deck = []

    @classmethod
    def makers(cls):
        return [name for name in dir(cls) if hasattr(getattr(cls, name), "made")]

    def deed(self, maker):
        method = getattr(self, maker)
        (sort, mutation), body = method.made, method()
        sort = body.get("createEntity", {}).get("kind", sort)
        return Deed(maker, f"@{self.prefix}{next(self.numbers)}", sort, body, mutation)

    def deal(self, most):
        """Every maker has its turn before any has another, so that a short history still has them all."""
        deeds, waiting = [], []
        for _ in range(most):
            self.deck = self.deck or self.random.sample(self.makers(), len(self.makers()))
            maker = self.deck.pop()
            try:
                deeds.append(self.deed(maker))
            except NothingToUseError:
                waiting.append(maker)
        self.deck += waiting
        return deeds

    def pick(self, among):
        if not among:
            raise NothingToUseError
        return self.random.choice(list(among))

    def all(self, *sorts):
        return [label for sort in sorts for label in self.stock[sort]]

    def one(self, *sorts):
        return self.pick(self.all(*sorts))

    def take(self, *sorts):
        """One that no later deed will use."""
        label = self.one(*sorts)
        next(self.stock[sort] for sort in sorts if label in self.stock[sort]).remove(label)
        return label

    def maybe(self, value, chance=0.5):
        return value if self.random.random() < chance else None

    def day(self, first=1, last=HORIZON + 10):
        return f"day {self.random.randint(first, last)}"

    def dates(self):
        start = self.random.randint(1, HORIZON)
        span = {"validFrom": f"day {start}", "validUntil": self.maybe(self.day(start + 1), 0.3)}
        return self.maybe(span) or {}

    def phrase(self):
        """Never the same twice, but of few words, so that a search finds public and secret texts alike."""
        words = self.random.sample(WORDS, self.random.randint(2, 4))
        return f"{' '.join(words)} {next(self.numbers)}"
