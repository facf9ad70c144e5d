"""Random histories, on real Neo4j and in a small model.

For a longer hunt, set CANONRY_TEST_EXAMPLES to the number of histories, CANONRY_TEST_SEED for other ones, and
CANONRY_TEST_READS to the number of random standpoints from which each commit is read.
A failure prints the history that led to it, in the model's ids.
"""

import os
import sys
from collections import Counter

import hypothesis
from hypothesis.stateful import invariant, rule, run_state_machine_as_test

from tests.promises import readings
from tests.promises.outcomes import MUST_HAPPEN
from tests.promises.play import Play
from tests.promises.standpoints import somewhere

EXAMPLES = int(os.environ.get("CANONRY_TEST_EXAMPLES") or 3)
SEED = int(os.environ.get("CANONRY_TEST_SEED") or 1)
READS = int(os.environ.get("CANONRY_TEST_READS") or 1)
STEPS = 20
MOST_EXTRA_RUNS = 12


class Histories(Play):
    def __init__(self, store, tally, seed):
        super().__init__(store, tally, seed)
        self.checked = None
        # The other side of the last fork, and its footprint when play left it.
        self.left = None

    @rule()
    def fork(self):
        self.check_the_side_that_was_left()
        tally, other = self.twins.tally, self.twins.fork(self.recent_commit(0, reach=2))
        self.check_all(other)
        side = min(["fork", "original"], key=lambda each: tally["play goes on in the", each])
        if side == "fork" and other.players:
            self.twins, other, self.reviews = other, self.twins, []
        else:
            side = "original"
        self.left = other, readings.footprint(other.world), self.twins.model.head, side

    def check_the_side_that_was_left(self):
        if self.left:
            other, footprint, head, side = self.left
            assert readings.footprint(other.world) == footprint
            other.check()
            other.check_projection()
            self.twins.tally["play goes on in the", side] += self.twins.model.head > head

    def check_all(self, twins):
        twins.check()
        twins.check(**somewhere(self.random, twins, as_of=self.random.randint(0, twins.model.head)))
        twins.check_projection()
        twins.audit()

    @invariant()
    def check(self):
        """Reads cost most. Records outlast their commit, so what one read passes over, a later one finds."""
        if self.checked != (self.twins, self.twins.model.head):
            self.checked = self.twins, self.twins.model.head
            self.twins.check_projection()
            for _ in range(READS):
                self.twins.check(**somewhere(self.random, self.twins))
            if self.twins.model.head % 4 == 0:
                self.check_all(self.twins)

    def teardown(self):
        # It runs after a failure too, which a second one would hide.
        if self.checked and sys.exception() is None:
            self.check_all(self.twins)
            self.check_the_side_that_was_left()


def run(store, tally, seed, examples):
    # Shrinking would replay hundreds of histories on the database.
    settings = hypothesis.settings(max_examples=examples, stateful_step_count=STEPS, phases=[hypothesis.Phase.generate])
    run_state_machine_as_test(hypothesis.seed(seed)(lambda: Histories(store, tally, seed)), settings=settings)


def test_any_history_agrees_with_the_model(store):
    tally = Counter()
    run(store, tally, SEED, EXAMPLES)
    for extra in range(MOST_EXTRA_RUNS):
        if not all(tally[each] for each in MUST_HAPPEN):
            run(store, tally, f"{SEED}+{extra}", examples=1)

    print(*(f"{count:5} {sort}: {outcome}" for (sort, outcome), count in sorted(tally.items())), sep="\n")
    assert [each for each in MUST_HAPPEN if not tally[each]] == []
