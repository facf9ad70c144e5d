"""Random histories, on real Neo4j and in a small model.

For a longer hunt, set CANONRY_TEST_EXAMPLES to the number of histories, and CANONRY_TEST_SEED for other ones.
A failure prints the history that led to it, in the model's ids.
"""

import os
from collections import Counter
from random import Random

import hypothesis
from hypothesis import strategies
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.promises.improviser import Improviser
from tests.promises.twins import Twins
from tests.worlds import character, item, location, relate, secret, state

EXAMPLES = int(os.environ.get("CANONRY_TEST_EXAMPLES") or 4)
SEED = int(os.environ.get("CANONRY_TEST_SEED") or 1)
STEPS = 30
MOST_EXTRA_RUNS = 12

OPENING = [
    character("Ash"),
    character("Birch"),
    location("Cedar"),
    location("Dell", parent="Cedar"),
    location("Elm", parent="Dell", aliases=["Oak"]),
    item("Fern", parent="Dell", details=secret("Ash")),
    character("Gorse", parent="Elm"),
    state("Gorse", "mood", "calm"),
    state("Gorse", "mood", "grim", details=secret("Birch")),
    relate("Ash", "ALLY_OF", "Gorse"),
]

# Until each of these has happened, the test has not tested it, and goes on.
MUST_HAPPEN = [
    *((change, "accepted") for change in ("createEntity", "editEntity", "renameEntity", "moveEntity", "setState")),
    *((change, "accepted") for change in ("relate", "addClaim", "endClaim", "correctClaim", "concealSelection")),
    *((change, "accepted") for change in ("reveal", "mergeEntities", "splitEntity", "retireEntity", "retcon")),
    ("retcon with a replacement", "accepted"),
    ("write", "unchanged"),
    ("write", "CONTAINMENT_CYCLE"),
    ("review", "accepted"),
    ("review", "STALE"),
    ("revert", "accepted"),
    ("revert", "CONFLICT"),
    ("rollback", "accepted"),
    ("a player's view", "has a loop"),
]


class Histories(RuleBasedStateMachine):
    """Hypothesis picks the rules and a seed. Its own draws favour the simplest values, which make dull worlds."""

    def __init__(self, store, tally, seed):
        super().__init__()
        self.twins, self.seed = Twins(store, tally), seed
        self.reviews, self.checked = [], 0

    @initialize(seed=strategies.integers(min_value=0))
    def open_the_world(self, seed):
        self.random = Random(f"{self.seed} {seed}")
        self.twins.write(OPENING)
        self.players = [self.twins.add_player(name) for name in ("Ash", "Birch")]

    def improviser(self):
        return Improviser(self.random, self.twins.model.now, self.twins.ids, self.players)

    def several(self, make, most):
        """One bad change sinks a whole commit, so most of those are left out."""
        changes = [make()]
        for _ in range(self.random.randrange(most)):
            more = [*changes, make()]
            if self.twins.model.allows(more) or self.random.random() < 0.15:
                changes = more
        return changes

    @rule()
    def add_to_canon(self):
        self.twins.write(self.several(self.improviser().addition, 6))

    @rule()
    def write_anything(self):
        self.twins.write(self.several(self.improviser().anything, 8))

    @rule()
    def revise_claims(self):
        self.twins.write(self.several(self.improviser().revision, 5))

    @rule()
    def turn_a_place_inside_out(self):
        self.twins.write(self.improviser().turn_inside_out())

    @rule()
    def retcon(self):
        self.twins.write([self.improviser().retcon()])

    @rule()
    def merge_split_or_retire(self):
        improviser = self.improviser()
        makers = [improviser.merge, improviser.merge, improviser.split, improviser.retire]
        self.twins.write(self.several(lambda: improviser.pick(makers)(), 2))

    @rule()
    def stage_a_review(self):
        if self.reviews:
            self.commit_a_review()
            self.product_and_model_agree_and_the_past_stands()
        changes = self.several(self.improviser().anything, 3)
        self.reviews += filter(None, [self.twins.stage(changes)])
        if self.random.random() < 0.4:
            # Someone else gets there first.
            self.twins.write(changes[:1])

    @precondition(lambda self: self.reviews)
    @rule()
    def commit_a_review(self):
        self.twins.commit(*self.reviews.pop(self.random.randrange(len(self.reviews))))

    @rule()
    def revert(self):
        head = self.twins.model.head
        self.twins.revert(self.random.randint(self.random.choice([1, max(head - 4, min(head, 2))]), head))

    @precondition(lambda self: self.twins.model.head > 2)
    @rule()
    def roll_back(self):
        head = self.twins.model.head
        self.twins.rollback(self.random.randint(self.random.choice([0, head - 2, head - 2]), head))

    @invariant()
    def product_and_model_agree_and_the_past_stands(self):
        if self.twins.model.head > self.checked:
            self.checked = self.twins.model.head
            self.twins.check_present()
            self.twins.check_projection()
            self.twins.check_past(*self.random.choice(list(self.twins.first_answers)))


def run(store, tally, seed, examples):
    # Shrinking would replay hundreds of histories on the database.
    settings = hypothesis.settings(max_examples=examples, stateful_step_count=STEPS, phases=[hypothesis.Phase.generate])
    run_state_machine_as_test(hypothesis.seed(seed)(lambda: Histories(store, tally, seed)), settings=settings)


def test_any_history_agrees_with_the_model(store):
    tally = Counter()
    run(store, tally, SEED, EXAMPLES)
    for extra in range(MOST_EXTRA_RUNS):
        if not all(tally[each] for each in MUST_HAPPEN):
            run(store, tally, f"{SEED}+{extra}", examples=2)

    print(*(f"{count:5} {sort}: {outcome}" for (sort, outcome), count in sorted(tally.items())), sep="\n")
    assert [each for each in MUST_HAPPEN if not tally[each]] == []
