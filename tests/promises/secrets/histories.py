"""Plays one public history into two universes, with different secrets between its steps."""

from collections import Counter
from dataclasses import replace
from random import Random

from graph.access.views import present_views
from graph.history.diffs import is_noticeable
from tests.promises.secrets.chronicler import Chronicler
from tests.promises.secrets.opening import opening
from tests.promises.secrets.plotter import Plotter
from tests.promises.secrets.sides import Deed, Side
from tests.worlds import Client, fact, secret, state, unique

GUESSES = ("vesper", "wraith")
PUBLIC_PER_ROUND, SECRET_PER_ROUND = 12, 14
FORESHADOWED = ("setState", "moveEntity", "relate", "addClaim", "renameEntity")


class History:
    def __init__(self, store, seed, both_have_secrets):
        self.store, self.random = store, Random(f"history {seed}")
        self.public = Chronicler(Random(f"public {seed}"))
        # What was accepted, by maker, and what a subscriber was told of though it was secret.
        self.tally, self.noticed = Counter(), []

        admin, multiverse, archetype = Client(store), unique("Shelf"), unique("Sailor")
        admin.mutate("multiverseCreate", input={"name": multiverse})
        admin.mutate("archetypeCreate", input={"name": archetype, "kind": "CHARACTER"})
        self.sides = [Side(store, multiverse) for _ in GUESSES]
        for side, guess, has_secrets in zip(self.sides, GUESSES, (True, both_have_secrets), strict=True):
            side.schemer = Plotter(Random(f"{guess} {seed}"), self.public, guess, has_secrets)
        self.scheming = [side for side in self.sides if side.schemer.has_secrets]

        for deeds in opening(archetype):
            self.in_public(deeds)
        for side in self.sides:
            side.player = side.world.player("Ash")
        for side in self.scheming:
            self._first_secrets(side)

    def _first_secrets(self, side):
        schemer = side.schemer
        kinds = [("CHARACTER", schemer.guess), ("LOCATION", None), ("CONCEPT", None), ("CONCEPT", None)]
        made = [Deed("entity", f"@hidden{n}", each[0], schemer.entity(*each)) for n, each in enumerate(kinds)]
        self.in_secret(side, [*made, Deed("ground", "@ground", "ground", fact(None, schemer.text(), details=secret()))])
        for maker in ("source", "story", "scene", "turn"):
            self.in_secret(side, [schemer.deed(maker)])
        added = [Deed("asset", f"@asset{n}", "asset", each, "assetAdd") for n, each in enumerate(schemer.assets())]
        self.in_secret(side, [*added, Deed("asset", "@removal", None, {"id": added[-1].label}, "assetRemove")])
        # Another player's review, whose token has the same name as this player's.
        review = side.world.player("Birch").propose(state("Cole", "mood", schemer.text()))
        side.ids["@their review"] = review["id"]
        side.ids["@their change"] = review["changes"]["nodes"][0]["id"]

    def play_a_round(self):
        coming = self.public.deal(PUBLIC_PER_ROUND)
        mixed_in = {}
        for side in self.scheming:
            self.in_secret(side, side.schemer.deal(SECRET_PER_ROUND) + self._foreshadowing(side, coming))
            mixed_in[side] = [side.schemer.deed(maker) for maker in ("sentence", "setting")]
        self.in_public(coming, mixed_in)
        changes = {"passing_time": self.public.passing_time(), "new_band": self.public.new_band()}
        self.in_public([Deed(maker, f"@{maker}", None, change) for maker, change in changes.items()])

    def _foreshadowing(self, side, coming):
        """What is about to be said in public, said first in secret."""
        said = [(deed, verb) for deed in coming for verb in FORESHADOWED if verb in deed.body]
        said = [
            (deed, verb)
            for deed, verb in said
            if deed.maker not in ("memory", "secret_to_be_told") and side.schemer.maybe(True, 0.3)
        ]
        return [
            Deed("foreshadowing", f"{deed.label} foreshadowed", None, {verb: deed.body[verb] | {"details": secret()}})
            for deed, verb in said
        ]

    def in_public(self, deeds, mixed_in=None):
        changes = [deed for deed in deeds if not deed.mutation]
        # Something new, so that there is a commit on both sides.
        news = replace(changes[0], label="@news", sort=None, body=fact(None, self.public.phrase())) if changes else None
        taken = []
        for side in self.sides:
            done = []
            if changes:
                together = [*changes, news]
                for deed in (mixed_in or {}).get(side, []):
                    together.insert(side.schemer.random.randrange(len(together)), deed)
                done = side.write(together)
                side.public_commits.append(side.head)
            done += [deed for deed in deeds if deed.mutation and side.do(deed)]
            taken.append([deed for deed in deeds if deed in done])
        assert taken[0] == taken[1], [line for side in self.sides for line in side.log if line.startswith("refused @p")]
        self._remember(self.public, taken[0], self.sides)

    def in_secret(self, side, deeds):
        done = [deed for deed in deeds if deed.mutation and side.do(deed)]
        (was,) = present_views(self.store, [(side.player.viewer, side.world.id)])
        done += side.write([deed for deed in deeds if not deed.mutation])
        (now,) = present_views(self.store, [(side.player.viewer, side.world.id)])
        # This is what decides whether `canonChanged` sends anything.
        if was.head < now.head and is_noticeable(self.store, was, now):
            self.noticed.append(f"{side.schemer.guess}'s commit {now.head}")
        self._remember(side.schemer, done, [side])

    def _remember(self, author, deeds, sides):
        for deed in deeds:
            self.tally[author is self.public, deed.maker] += 1
            if deed.sort and all(deed.label in side.ids for side in sides):
                author.stock[deed.sort].append(deed.label)

    def __str__(self):
        return "\n".join(line for side in self.sides for line in [f"In {side.schemer.guess}'s world:", *side.log])
