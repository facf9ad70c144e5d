"""The moves of a random history."""

from random import Random

from hypothesis import strategies
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from tests.promises.improviser import Improviser
from tests.promises.twins import Twins
from tests.worlds import character, clock, item, location, relate, secret, state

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


class Play(RuleBasedStateMachine):
    """Hypothesis picks the rules and a seed. Its own draws favour the simplest values, which make dull worlds."""

    def __init__(self, store, tally, seed):
        super().__init__()
        self.twins, self.seed, self.reviews = Twins(store, tally), seed, []

    def check(self):
        raise NotImplementedError

    def fork(self):
        raise NotImplementedError

    @initialize(seed=strategies.integers(min_value=0))
    def open_the_world(self, seed):
        self.random = Random(f"{self.seed} {seed}")
        self.twins.write(OPENING)
        for name in ("Ash", "Birch"):
            self.twins.add_player(*self.twins.model.now.named(name))
        # Once it is set the clock follows no more, so some histories leave it alone for a while.
        self.clock_is_left_until = self.random.choice([0, 0, 0, 6, 20])

        # Hypothesis leaves some rules out of each history, and a few histories would then miss much.
        moves = [self.write_anything, self.revise_claims, self.revise_claims, self.tell_secrets, self.retcon]
        moves += [self.turn_a_place_inside_out, self.move_the_clock, self.move_the_clock_towards_a_loop, self.fork]
        moves += [self.merge_split_or_retire, self.stage_a_review, self.stage_a_review, self.revert, self.roll_back]
        for move in [self.add_to_canon, self.add_to_canon, *self.random.sample(moves, len(moves))]:
            move()
            self.check()

    def improviser(self):
        return Improviser(self.random, self.twins.model.now, self.twins.ids, list(self.twins.players))

    def several(self, make, most):
        """One bad change sinks a whole commit, so most of those are left out."""
        changes = [make()]
        for _ in range(self.random.randrange(most)):
            more = [*changes, make()]
            if self.twins.model.allows(more) or self.random.random() < 0.1:
                changes = more
            elif not self.twins.model.allows(changes) and self.random.random() < 0.5:
                changes = more[-1:]
        return changes

    @rule()
    def add_to_canon(self):
        self.twins.write(self.several(self.improviser().addition, 8))

    @rule()
    def write_anything(self):
        self.twins.write(self.several(self.improviser().anything, 10))

    @rule()
    def revise_claims(self):
        self.twins.write(self.several(self.improviser().revision, 10))

    @rule()
    def tell_secrets(self):
        improviser = self.improviser()
        self.twins.write(self.several(lambda: improviser.pick([improviser.reveal, improviser.foreshadow])(), 5))

    @rule()
    def repeat_canon(self):
        self.twins.write(self.several(self.improviser().echo, 3))

    @rule()
    def turn_a_place_inside_out(self):
        self.twins.write(self.improviser().turn_inside_out())

    @rule()
    def move_the_clock(self):
        if self.twins.model.head < self.clock_is_left_until:
            self.write_anything()
        else:
            self.twins.write([self.improviser().move_clock()])

    @rule()
    def move_the_clock_towards_a_loop(self):
        if self.twins.model.head < self.clock_is_left_until:
            self.repeat_canon()
            return
        improviser = self.improviser()
        self.twins.write([clock(f"day {improviser.today or 1}"), improviser.loop_to_come(), improviser.foreshadow()])
        self.twins.check(at=improviser.soon())
        self.twins.write([clock(by=improviser.pick(["1 day", "2 days"]))])
        if improviser.chance(0.5):
            self.check()
            self.twins.write([clock(f"day {max(improviser.today - improviser.pick([1, 2, 4]), 1)}")])

    @rule()
    def retcon(self):
        self.twins.write(self.several(self.improviser().retcon, 5))

    @rule()
    def merge_split_or_retire(self):
        improviser = self.improviser()
        makers = [improviser.merge, improviser.merge, improviser.split, improviser.retire]
        self.twins.write(self.several(lambda: improviser.pick(makers)(), 3))

    @rule()
    def stage_a_review(self):
        self.commit_a_review()
        self.check()
        changes = self.several(self.improviser().anything, 4)
        self.reviews += filter(None, [self.twins.stage(changes)])
        if self.random.random() < 0.4:
            # Someone else gets there first.
            self.twins.write(changes[:1])
        elif self.random.random() < 0.6:
            self.twins.write([self.improviser().anything()])
            self.commit_a_review()

    @rule()
    def commit_a_review(self):
        if self.reviews:
            self.twins.commit(*self.reviews.pop(self.random.randrange(len(self.reviews))))

    def recent_commit(self, lowest, reach):
        """Now and then any at all."""
        head = self.twins.model.head
        return self.random.randint(lowest if self.random.random() < 0.35 else min(max(head - reach, 2), head), head)

    @rule()
    def revert(self):
        self.twins.revert(self.recent_commit(1, reach=4))
        self.bring_back_an_emptied_world()

    @rule()
    def roll_back(self):
        self.twins.rollback(self.recent_commit(0, reach=3))
        self.bring_back_an_emptied_world()

    def bring_back_an_emptied_world(self):
        """Or the rest of the history would be refusals."""
        if not self.twins.model.now.entities():
            self.check()
            self.twins.rollback(self.twins.model.head - 1)
