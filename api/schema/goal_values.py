"""What a faction or a character wants."""

import strawberry
from strawberry import UNSET

from graph.goals import goal as declared
from graph.goals.goal import GoalAim, GoalMotive

strawberry.enum(
    GoalAim,
    description="What a goal would do to its targets. GAIN takes or rules them, PROTECT keeps them safe and as they "
    "are, DESTROY ends them, SUPPORT furthers them and OPPOSE thwarts them.",
)
strawberry.enum(GoalMotive, description="Why a goal is wanted.")


@strawberry.type(
    description="What a fact's subject wants. Its targets are the entities that the fact involves, and its deadline "
    "is the fact's `validUntil`."
)
class Goal:
    aim: GoalAim | None = strawberry.field(description="With no target, PROTECT is of the subject itself.")
    motive: GoalMotive | None
    priority: int = strawberry.field(description="1 is a primary goal. 2 to 5 are secondary, and ever less pressing.")
    methods: list[str] = strawberry.field(description="How it is pursued, such as violence or diplomacy. Lower case.")
    refuses: list[str] = strawberry.field(description="Methods that its subject will not use, or stand in an ally.")

    @classmethod
    def of(cls, stored: str) -> "Goal":
        return cls(**vars(declared.Goal.from_stored(stored)))


@strawberry.input(description="As `Goal` describes it.")
class GoalInput:
    aim: GoalAim | None = UNSET
    motive: GoalMotive | None = UNSET
    priority: int | None = strawberry.field(default=UNSET, description="From 1 to 5. By default 3.")
    methods: list[str] | None = UNSET
    refuses: list[str] | None = UNSET
