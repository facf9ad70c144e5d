"""What a faction wants."""

import strawberry
from strawberry import UNSET

from graph.goals import goal as declared


@strawberry.type(description="What a faction wants.")
class Goal:
    priority: int | None

    @classmethod
    def of(cls, stored: str) -> "Goal":
        return cls(**vars(declared.Goal.from_stored(stored)))


@strawberry.input(description="As `Goal` describes it.")
class GoalInput:
    priority: int | None = UNSET
