"""One real universe and its model, given the same writes and held to the same answers."""

import json
from collections import Counter
from copy import copy
from itertools import zip_longest

from hypothesis import note

from tests.promises import readings
from tests.promises.model import answers
from tests.promises.model.history import History
from tests.promises.model.snapshot import RefusedError
from tests.promises.model.values import Claim
from tests.promises.model.view import View
from tests.promises.outcomes import clock_moves, sights, sorts_of
from tests.promises.standpoints import doubtful_names
from tests.worlds import World, codes, unique


def _first_difference(found, expected):
    """Narrowed down, since a whole world is too long to read in a failure."""
    if found == expected:
        return None
    if isinstance(found, list):
        found, expected = next(pair for pair in zip_longest(found, expected) if pair[0] != pair[1])
    return {"found": found, "expected": expected}


class Twins:
    def __init__(self, store, tally=None):
        self.world, self.model = World.create(store), History()
        self.tally = Counter() if tally is None else tally
        # From the model's ids to the product's.
        self.ids = {}
        # By the model's id of the player's character.
        self.players = {}

    def add_player(self, character):
        self.players[character] = self.world.player(self.real(character))

    def fork(self, commit):
        """Twins of their own. A fork has the same ids, and no tokens."""
        note(f"fork at {commit}")
        as_of = {} if commit == self.model.head else {"asOf": commit}
        made = self.world.mutate(
            "universeFork", "universe { id head }", universe=self.world.id, name=unique("Fork"), **as_of
        )
        assert (made["userErrors"], made["universe"]["head"]) == ([], commit)
        fork = copy(self)
        fork.world, fork.model = World(self.world.store, made["universe"]["id"]), self.model.fork(commit)
        fork.ids, fork.players = dict(self.ids), {}
        for character in dict.fromkeys(filter(None, map(fork.model.now.survivor, self.players))):
            fork.add_player(character)
        return fork

    def real(self, value):
        """The value with the product's ids in place of the model's."""
        if isinstance(value, dict):
            return {name: self.real(each) for name, each in value.items()}
        if isinstance(value, list):
            return list(map(self.real, value))
        return self.ids.get(value, value)

    def _in_model_ids(self, text):
        for own, real in self.ids.items():
            text = text.replace(real, own)
        return text

    def write(self, changes):
        before = self.model.now
        outcome = self._both(
            changes, lambda: self.model.write(changes), lambda: self.world.attempt(*self.real(changes))
        )
        sorts = {sort for change in changes for sort in sorts_of(change)}
        if outcome == "accepted":
            self.tally.update((sort, outcome) for sort in sorts)
            self.tally.update(("the clock", each) for each in clock_moves(before, self.model.now))
        else:
            self.tally["moveClock" if sorts == {"moveClock"} else "write", outcome] += 1

    def stage(self, changes):
        """The review in the model and in the product, or None if it has problems."""
        note(f"stage {json.dumps(changes)}")
        review = self.world.propose(*self.real(changes))
        problems = [problem["code"] for change in review["changes"]["nodes"] for problem in change["problems"]]
        assert self.world.head == self.model.head
        try:
            staged = self.model.stage(changes)
        except RefusedError as refusal:
            code = refusal.args[0]
        else:
            assert problems == []
            return staged, review
        assert code in problems
        return None

    def commit(self, staged, review):
        outcome = self._both(staged.changes, lambda: self.model.accept(staged), lambda: self.world.commit(review))
        self.tally["review", outcome] += 1

    def revert(self, commit):
        outcome = self._both(f"revert {commit}", lambda: self.model.revert(commit), lambda: self.world.revert(commit))
        self.tally["revert", outcome] += 1

    def rollback(self, commit):
        step = f"roll back to {commit}"
        outcome = self._both(step, lambda: self.model.rollback(commit), lambda: self.world.rollback(commit))
        self.tally["rollback", outcome] += 1

    def _both(self, step, in_model, in_product):
        """The model says first what must happen: "accepted", "unchanged", or the code of a refusal."""
        try:
            number = self.model.commit(in_model())
            outcome = "accepted" if number else "unchanged"
        except RefusedError as refusal:
            number, outcome = None, refusal.args[0]
        note(f"{number or '-'} {outcome}: {json.dumps(step)}")
        self.tally["steps", "in all"] += 1
        if outcome in ("accepted", "unchanged"):
            payload = in_product()
            assert (payload["userErrors"], payload.get("commit")) == ([], number and {"number": number})
            assert self.world.head == self.model.head
            self._learn_ids()
        else:
            before = readings.footprint(self.world)
            payload = in_product()
            assert outcome in codes(payload), payload
            assert readings.footprint(self.world) == before
        return outcome

    def _learn_ids(self):
        """Both list claims newest first, which pairs the new ones. A wrong pairing fails the next comparison."""
        claims = sorted(self.model.now.all(Claim), key=lambda claim: claim.order, reverse=True)
        if any(id not in self.ids for claim in claims for id in (claim.id, claim.subject)):
            for expected, found in zip(claims, readings.claims(self.world), strict=True):
                self.ids.setdefault(expected.id, found["id"])
                self.ids.setdefault(expected.subject, found["subject"])

    def check(self, as_of=None, at=None, player=None, known_to=None):
        """Read everything from one standpoint: with a player's token, or else as the keeper."""
        note(f"read as of {as_of}, at {at}, by {player or 'the keeper'}, known to {known_to}")
        snapshot = self.model.now if as_of is None else self.model.snapshots[as_of]
        view = View(snapshot, at, player or known_to, is_player=bool(player))
        reader = self.players[player] if player else self.world
        mentions = doubtful_names(snapshot, view)
        found = readings.read(reader, mentions, as_of=as_of, at=at, known_to=self.real(known_to))
        expected = self.real(answers.answer(view, mentions, self.real))
        for part in expected:
            difference = _first_difference(found[part], expected[part])
            assert not difference, f"{part}: {self._in_model_ids(json.dumps(difference, indent=1))}"
        self.tally["reads", "in all"] += 1
        self.tally.update(sights(snapshot, view))

    def check_projection(self):
        assert readings.projection(self.world) == sorted(self.real(answers.projection(self.model.now)))

    def audit(self):
        assert (self.world.head, self.world.findings()) == (self.model.head, [])
