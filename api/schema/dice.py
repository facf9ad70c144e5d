"""Rolling dice, outside any game."""

import strawberry
from anyio import to_thread

from api.context import Info
from play.dice import rolling


@strawberry.input(description="What a name in dice stands for.")
class NamedNumberInput:
    name: str
    value: int


@strawberry.type(description="One die of a roll.")
class Die:
    sides: int
    is_fate: bool = strawberry.field(description="Its faces are -1, 0 and 1.")
    throws: list[int] = strawberry.field(description="Several if it exploded.")
    rerolled: list[int] = strawberry.field(description="The throws that were replaced.")
    value: int = strawberry.field(description="The sum of its throws or, in a pool, its successes.")
    kept: bool


@strawberry.type(description="Dice as they fell.")
class Roll:
    roll: strawberry.Private[rolling.Roll]
    expression: str
    total: int
    working: str = strawberry.field(description="Such as `[5, 6, 6, (2)] + 1`.")
    dice: list[Die]
    notes: list[str]

    @strawberry.field(description="Of all the ways it could fall, to nine places. Null if that would take too long.")
    async def mean(self) -> float | None:
        return await to_thread.run_sync(lambda: self.roll.mean)

    @classmethod
    def of(cls, roll: rolling.Roll) -> "Roll":
        dice = [
            Die(
                sides=each.sides,
                is_fate=each.is_fate,
                throws=list(each.throws),
                rerolled=list(each.rerolled),
                value=each.value,
                kept=each.kept,
            )
            for each in roll.dice
        ]
        return cls(roll=roll, expression=roll.text, total=roll.total, working=roll.working, dice=dice, notes=roll.notes)


@strawberry.type
class DiceQueries:
    @strawberry.field(description="Rolls dice such as `4d6kh3`, and records nothing. A seed makes the roll repeat.")
    async def roll(
        self, info: Info, dice: str, values: list[NamedNumberInput] | None = None, seed: str | None = None
    ) -> Roll:
        _ = info.context.viewer  # Refuses a request without a token.
        named = {each.name: each.value for each in values or ()}
        return Roll.of(await to_thread.run_sync(rolling.roll_dice, dice, named, rolling.chance_from(seed)))
