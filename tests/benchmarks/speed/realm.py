"""The atlas, with what makes a world hard: hubs, deep trees, long histories, and facts that are worth searching."""

from functools import cached_property
from itertools import accumulate, chain, islice
from random import Random

from tests.benchmarks.atlas import BRANCHING, KINDS, PLAYER, SYLLABLES, TIES, Atlas
from tests.worlds import create, fact, relate, secret, state

TIES_OF_A_HUB = 10_000
_DEEPEST = 100
_LONGEST_HISTORY = 2_000
_CHANGES_IN_A_COMMIT, _CHANGES_IN_A_LATER_COMMIT = 2_500, 20
_HUB_TIES = ("MEMBER_OF", "SERVES")

# A topic's words begin alike, which is how the instant embedder knows that they are related.
_TOPICS = [
    [f"{topic}{middle}{end}" for end in ("rn", "lk") for middle in SYLLABLES[:50]] for topic in reversed(SYLLABLES)
]
# By Zipf's law. The commonest word is in about 3% of the facts.
_TOPIC_ODDS = list(accumulate(1 / (rank + 10) for rank in range(len(_TOPICS))))
_WORD_ODDS = list(accumulate(1 / (rank + 3) for rank in range(len(_TOPICS[0]))))


def sentence(random):
    """Five words on one topic, and two on others."""
    own, *others = random.choices(_TOPICS, cum_weights=_TOPIC_ODDS, k=3)
    words = [random.choices(topic, cum_weights=_WORD_ODDS)[0] for topic in [own] * 5 + others]
    random.shuffle(words)
    return "The {} {} of {} was {} in the {} by a {} {}.".format(*words)


class Realm(Atlas):
    """Each entity has ten claims: a name, a place, two states of one key, three facts and three ties.

    Two of the ties are to hubs, so an ordinary page is the same in a realm of any size.
    """

    def __init__(self, size, seed):
        super().__init__(size, seed)
        self.size, self._seed = size, seed
        self._everyone = self.places + self.dwellers
        known = [name for name in self.dwellers[1:] if name not in self.hidden]
        self.veterans, self.hubs = known[:2], known[2 : 2 + 2 * -(-size // TIES_OF_A_HUB)]
        # A tenth of the places hang in chains.
        self._chained = len(self.places) - len(self.places) // 10
        self.depth = min(_DEEPEST, len(self.places) - self._chained)
        self.deepest = self.places[self._chained + self.depth - 1]
        self.history = min(_LONGEST_HISTORY, size // 5)
        unusual = {*self.veterans, *self.hubs}
        self.ordinary = [name for name in self.public if name not in unusual]

    @property
    def past(self):
        """The first commit at which every entity has its ten claims, so that a page then is no shorter than now."""
        return -(-9 * self.size // _CHANGES_IN_A_COMMIT)

    def commits(self):
        """The changes of each commit. They are the same at every call."""
        moods = (state(name, "mood", f"mood {n}") for n in range(self.history) for name in self.veterans)
        for changes, most in ((self.changes(), _CHANGES_IN_A_COMMIT), (moods, _CHANGES_IN_A_LATER_COMMIT)):
            while batch := list(islice(changes, most)):
                yield batch

    def changes(self):
        random = Random(self._seed)
        return chain(self._entities(random), *(self._said(random, *each) for each in enumerate(self._everyone)))

    def _entities(self, random):
        yield create("LOCATION", self.places[0])
        for at, place in enumerate(self.places[1:], 1):
            is_chained = at > self._chained and (at - self._chained) % self.depth
            yield create("LOCATION", place, parent=self.places[at - 1 if is_chained else (at - 1) // BRANCHING])
        for name in self.dwellers:
            is_person = name == PLAYER or name in self.veterans
            kind = "CHARACTER" if is_person else "FACTION" if name in self.hubs else random.choice(KINDS)
            details = secret() if name in self.hidden else None
            yield create(kind, name, parent=random.choice(self.places), details=details)

    def _said(self, random, at, name):
        def audience():
            return random.choices([None, secret(), secret(PLAYER)], weights=[8, 1, 1])[0]

        def anyone_else():
            return next(other for other in random.sample(self.ordinary, 2) if other != name)

        yield state(name, "condition", "new")
        yield state(name, "condition", "worn", details=audience())
        for tie, hub in zip(_HUB_TIES, self.hubs[at // TIES_OF_A_HUB * 2 :], strict=False):
            yield relate(name, tie, anyone_else() if hub == name else hub, details=audience())
        yield relate(name, random.choice(TIES), anyone_else(), details=audience())
        for _ in range(3):
            yield fact(name, sentence(random), details=audience())

    @cached_property
    def characters(self):
        made, ordinary = (each["createEntity"] for each in self._entities(Random(self._seed))), set(self.ordinary)
        return [each["name"] for each in made if each["kind"] == "CHARACTER" and each["name"] in ordinary]

    def facts(self):
        """The subject and text of each fact, and whether the player can see it."""
        for change in self.changes():
            if said := change.get("addClaim"):
                is_heard = said["details"] != secret()
                yield said["subject"], said["text"], is_heard and said["subject"] not in self.hidden
