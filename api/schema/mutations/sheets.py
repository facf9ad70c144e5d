"""Mutations of sheets, each of which goes through the gate."""

from collections.abc import Awaitable
from enum import StrEnum
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.dice import NamedNumberInput
from api.schema.game_systems import ByStory, Sheet, SystemRef
from api.schema.history import Commit
from api.schema.payloads import Payload, answer
from api.schema.reviews import Review
from api.schema.vocabulary import Mention
from play.rules import keeping
from play.rules.creation import Choices
from play.rules.keeping import Whose

_SECRET = "Whether only the character knows it. By default a value is as secret as the one before it."
_SEED = "Makes the dice repeat. Keepers only."
_PROPOSED = "A keeper's is committed; a player's, for a character of theirs, opens a review."


@strawberry.enum(description="How a new character's attributes are arrived at.")
class CreationMethod(StrEnum):
    POINT_BUY = "point_buy"
    ROLLED = "rolled"
    ARRAY = "array"


@strawberry.input(description="What is left out is as the character template has it.")
class SheetCreateInput:
    template: str | None = None
    method: CreationMethod | None = None
    attributes: list[NamedNumberInput] | None = None
    skills: list[str] | None = strawberry.field(default=None, description="The best first.")
    replace: bool = strawberry.field(default=False, description="Start again, if they have a sheet.")
    secret: bool | None = strawberry.field(default=None, description=_SECRET)
    seed: str | None = strawberry.field(default=None, description=_SEED)


@strawberry.input(description="A value on a sheet. `auto` gives a number back to the system's formula or default.")
class SheetValueInput:
    name: str
    value: str


@strawberry.type(description="With an open review and no commit, the sheet is as it would be.")
class SheetPayload(Payload):
    sheet: Sheet | None = None
    commit: Commit | None = None
    review: Review | None = None


async def _sheet(work: Awaitable[keeping.Written]) -> SheetPayload:
    def show(written: keeping.Written) -> SheetPayload:
        commit, review = written.receipt.commit, written.receipt.review
        return SheetPayload(
            sheet=Sheet.of(written.kept),
            commit=Commit.of(commit) if commit else None,
            review=Review.of(review) if review else None,
        )

    return await answer(SheetPayload, work, show)


@strawberry.type
class SheetMutations:
    @strawberry.mutation(description=f"Gives a character a sheet, by the system's rules of creation. {_PROPOSED}")
    async def sheet_create(
        self,
        info: Info,
        universe: str,
        character: Mention,
        system: SystemRef = None,
        story: ByStory = None,
        input: SheetCreateInput | None = None,
    ) -> SheetPayload:
        given, whose = input or SheetCreateInput(), Whose(character, system, story)
        attributes = {each.name: each.value for each in given.attributes or ()}
        choices = Choices(given.template, given.method, attributes, given.skills or ())
        work = info.context.write(
            keeping.create_sheet, universe, whose, choices, seed=given.seed, replace=given.replace, secret=given.secret
        )
        return await _sheet(work)

    @strawberry.mutation(description="Sets values on a sheet, whatever the rules of creation say. Keepers only.")
    async def sheet_edit(
        self,
        info: Info,
        universe: str,
        character: Mention,
        values: list[SheetValueInput],
        system: SystemRef = None,
        story: ByStory = None,
        secret: Annotated[bool | None, strawberry.argument(description=_SECRET)] = None,
    ) -> SheetPayload:
        whose, named = Whose(character, system, story), {each.name: each.value for each in values}
        return await _sheet(info.context.write(keeping.edit_sheet, universe, whose, named, secret))

    @strawberry.mutation(description="Adds experience, or takes it away. It raises no level. Keepers only.")
    async def sheet_award(
        self, info: Info, universe: str, character: Mention, xp: int, system: SystemRef = None, story: ByStory = None
    ) -> SheetPayload:
        return await _sheet(info.context.write(keeping.award_xp, universe, Whose(character, system, story), xp))

    @strawberry.mutation(description=f"Gains a level and spends points. Those not spent are kept. {_PROPOSED}")
    async def sheet_advance(
        self,
        info: Info,
        universe: str,
        character: Mention,
        raising: Annotated[
            list[str] | None, strawberry.argument(name="raise", description="A skill or attribute for each point.")
        ] = None,
        gain_level: Annotated[bool, strawberry.argument(description="False only spends points.")] = True,
        system: SystemRef = None,
        story: ByStory = None,
        seed: Annotated[str | None, strawberry.argument(description=_SEED)] = None,
    ) -> SheetPayload:
        whose = Whose(character, system, story)
        work = info.context.write(
            keeping.advance_sheet, universe, whose, raising or (), gains_level=gain_level, seed=seed
        )
        return await _sheet(work)
