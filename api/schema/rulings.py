"""What the engine decided in a turn, and how a fight stands."""

from typing import Any

import strawberry

from graph.stage import rulings
from play.rules import checks, combat

strawberry.enum(checks.Outcome, name="CheckOutcome", description="How a check came out.")


@strawberry.type(description="A roll that the engine made.")
class Check:
    what: str = strawberry.field(description="The skill or attribute, or what else it was for.")
    dice: str
    working: str
    total: int
    difficulty: int | None
    outcome: checks.Outcome | None = strawberry.field(description="Null for initiative, damage and plain dice.")

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "Check":
        return cls(**checks.Check.model_validate(stored).model_dump(exclude={"house_rules"}))


@strawberry.type(description="What one of a story's agents meant to do.")
class AgentPlan:
    agent: str
    intent: str
    remarks: list[str] = strawberry.field(
        description="Its writes that were refused or overruled, or why it has no plan."
    )

    @classmethod
    def of(cls, plan: rulings.Plan) -> "AgentPlan":
        return cls(agent=plan.agent, intent=plan.intent, remarks=list(plan.remarks))


@strawberry.type(description="Someone in a fight, by the name that all at the scene have for them.")
class Fighter:
    name: str
    side: str
    is_played: bool
    is_up: bool = strawberry.field(description="It is their turn.")
    initiative: int
    health: int = strawberry.field(description="How much more they can take.")
    max_health: int
    conditions: list[str]
    out: str | None = strawberry.field(description="`down`, `dead`, `fled` or `surrendered`.")


@strawberry.type(description="A fight that is going on.")
class Fight:
    round: int
    fighters: list[Fighter] = strawberry.field(description="In the order of their turns.")

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "Fight":
        fight, plain = (
            combat.Fight.model_validate(stored),
            ("name", "side", "is_played", "initiative", "health", "max_health", "out"),
        )
        fighters = [
            Fighter(
                is_up=each is fight.up,
                conditions=list(each.conditions),
                **{name: getattr(each, name) for name in plain},
            )
            for each in fight.fighters
        ]
        return cls(round=fight.round, fighters=fighters)
