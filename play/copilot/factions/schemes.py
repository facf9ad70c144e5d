"""A faction's goal towards one target, and how far it has got. That is kept in canon, as a secret state."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from graph.canon.claims import Claim, State
from graph.canon.vocabulary import state_slot
from graph.goals.goal import GoalAim
from graph.goals.situation import Pursuit, Situation

# Goals that are never done with. A finished one stands until someone undoes a step of it.
STANDING = (GoalAim.PROTECT, GoalAim.SUPPORT)
_VALUE = re.compile(r"(\d{1,4})(?: of \d+)?(?:, after (\d{1,6}) setbacks?)?")


@dataclass(frozen=True)
class Scheme:
    pursuit: Pursuit
    key: str
    step: int = 0
    # Since the last step. Each teaches the faction something.
    setbacks: int = 0
    state: State | None = None

    @property
    def steps(self) -> int:
        return 4 if self.pursuit.aim in (GoalAim.GAIN, GoalAim.DESTROY) else 3

    @property
    def is_done(self) -> bool:
        return self.step >= self.steps

    def value(self, step: int, setbacks: int = 0) -> str:
        return f"{step} of {self.steps}" + f", after {setbacks} setback{'s' * (setbacks > 1)}" * bool(setbacks)


def scheme_of(situation: Situation, pursuit: Pursuit, efforts: Sequence[Claim]) -> Scheme:
    """A state that a keeper set by hand counts too. One that rests on an earlier goal does not."""
    name = "itself" if pursuit.target == pursuit.party else situation.name(pursuit.target)
    key = f"progress to {pursuit.aim.lower()} {name}"[:90].strip()
    states = [each for each in efforts if isinstance(each, State) and each.key.startswith("progress")]
    slot, goal = state_slot(pursuit.party, key), pursuit.fact
    named = (each for each in states if each.slot == slot and (goal.uid in each.depends_on or not each.depends_on))
    # Its target may have been renamed since.
    resting = (each for each in states if goal.uid in each.depends_on and len(goal.involves) <= 1)
    if (state := next(named, None) or next(resting, None)) and (found := _VALUE.match(state.value)):
        return Scheme(pursuit, state.key, int(found[1]), int(found[2] or 0), state)
    return Scheme(pursuit, key)
