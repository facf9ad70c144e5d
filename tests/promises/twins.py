"""One real universe and its model, given the same writes and held to the same answers."""

import json
from collections import Counter

from hypothesis import note

from tests.promises import readings
from tests.promises.model import answers
from tests.promises.model.history import History
from tests.promises.model.snapshot import RefusedError
from tests.worlds import World, codes


class Twins:
    def __init__(self, store, tally=None):
        self.world, self.model = World.create(store), History()
        self.tally = Counter() if tally is None else tally
        # From the model's ids to the product's.
        self.ids = {}
        # By the model's id of the player's character; the keeper has none.
        self.viewers = {None: self.world}
        self.first_answers = {}

    def add_player(self, name):
        (character,) = self.model.now.named(name)
        self.viewers[character] = self.world.player(name)
        return character

    def real(self, value):
        """The value with the product's ids in place of the model's."""
        if isinstance(value, dict):
            return {name: self.real(each) for name, each in value.items()}
        if isinstance(value, list):
            return list(map(self.real, value))
        return self.ids.get(value, value)

    def write(self, changes):
        sorts = {
            name + " with a replacement" * bool(body.get("replaceWith"))
            for each in changes
            for name, body in each.items()
        }
        outcome = self._both(
            changes, lambda: self.model.write(changes), lambda: self.world.attempt(*self.real(changes))
        )
        self.tally.update((sort, outcome) for sort in (sorts if outcome == "accepted" else ["write"]))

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
        else:
            before = readings.footprint(self.world)
            payload = in_product()
            assert outcome in codes(payload), payload
            assert readings.footprint(self.world) == before
        return outcome

    def check_present(self):
        for character, viewer in self.viewers.items():
            found = self.first_answers[self.model.head, character] = readings.read(viewer)
            if character is None:
                self._learn_ids(found["claims"])
            expected = self.real(answers.answer(self.model.now, character, self.real))
            for part in ("claims", "entities", "totals"):
                assert found[part] == expected[part], f"{part}, as {character or 'the keeper'} has them"
            if character and answers.seen_by(self.model.now, character)[0].on_loops():
                self.tally["a player's view", "has a loop"] += 1

    def _learn_ids(self, claims):
        """Both list claims newest first, which pairs the new ones. A wrong pairing fails the comparison."""
        for expected, found in zip(answers.newest_first(self.model.now), claims, strict=False):
            self.ids.setdefault(expected.id, found["id"])
            self.ids.setdefault(expected.subject, found["subject"])

    def check_past(self, commit, character):
        assert readings.read(self.viewers[character], as_of=commit) == self.first_answers[commit, character]

    def check_projection(self):
        assert readings.projection(self.world) == sorted(self.real(answers.projection(self.model.now)))
        assert self.world.findings() == []
