"""Mutations of game systems and house rules."""

from collections.abc import Awaitable
from typing import Annotated

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.game_systems import GameSystem
from api.schema.house_rules import HouseRule
from api.schema.mutations.sheets import SheetMutations
from api.schema.payloads import Payload, answer, as_sent
from graph.access.views import present_views
from graph.canon.view import View
from graph.house_rules import models, writing
from graph.house_rules.models import RuleScope, RuleTarget
from play.rules import library, overriding
from play.rules.shelf import System

Definition = Annotated[str | None, strawberry.argument(description="The whole system, as JSON.")]
Name = Annotated[str | None, strawberry.argument(description="In the place of the one in its definition.")]


@strawberry.input(description="Either a template or a system to copy, or a definition in JSON.")
class GameSystemCreateInput:
    name: str | None = strawberry.field(default=None, description="In the place of the one that it has.")
    copy_of: str | None = None
    definition: str | None = None


@strawberry.input(description="A rule for a ROLL or a SCENE names its scene, and one for a STORY its story.")
class HouseRuleInput:
    scope: RuleScope
    story: str | None = UNSET
    scene: str | None = UNSET
    target: RuleTarget
    applies_to: str | None = strawberry.field(
        default=UNSET,
        description="A skill, attribute, category or resource, or `attack`, `defence`, `damage` or `initiative`.",
    )
    value: str = strawberry.field(description="Dice, a difficulty, a change such as `+2`, a skill, or text.")
    reason: str | None = UNSET


@strawberry.type(description="A game system that was made, edited or deleted.")
class GameSystemPayload(Payload):
    system: GameSystem | None = None


@strawberry.type(description="A house rule as it now stands.")
class HouseRulePayload(Payload):
    rule: HouseRule | None = None


async def _system(work: Awaitable[System]) -> GameSystemPayload:
    return await answer(GameSystemPayload, work, lambda system: GameSystemPayload(system=GameSystem.of(system)))


async def _rule(info: Info, work: Awaitable[models.HouseRule]) -> HouseRulePayload:
    async def viewed() -> tuple[View, models.HouseRule]:
        rule = await work
        return await info.context.load(present_views, (info.context.viewer, rule.universe)), rule

    return await answer(HouseRulePayload, viewed(), lambda found: HouseRulePayload(rule=HouseRule.of(*found)))


@strawberry.type
class RulesMutations(SheetMutations):
    @strawberry.mutation(description="Adds a game system to the library, once its formulas all work. Keepers only.")
    async def game_system_create(self, info: Info, input: GameSystemCreateInput) -> GameSystemPayload:
        return await _system(info.context.write(library.create_system, input.name, input.copy_of, input.definition))

    @strawberry.mutation(description="Changes no state. Keepers only, and admins if another universe uses it.")
    async def game_system_edit(
        self, info: Info, system: str, name: Name = None, definition: Definition = None
    ) -> GameSystemPayload:
        return await _system(info.context.write(library.edit_system, system, name, definition))

    @strawberry.mutation(description="Refused while a story is played by it. Keepers only.")
    async def game_system_delete(self, info: Info, system: str) -> GameSystemPayload:
        return await _system(info.context.write(library.delete_system, system))

    @strawberry.mutation(description="Refused if it would mean nothing in the game system. Keepers only.")
    async def house_rule_create(self, info: Info, universe: str, input: HouseRuleInput) -> HouseRulePayload:
        return await _rule(info, info.context.write(overriding.make_house_rule, universe, as_sent(input)))

    @strawberry.mutation(description="It stays in the list, as ended. Keepers only.")
    async def house_rule_withdraw(self, info: Info, universe: str, rule: ID) -> HouseRulePayload:
        return await _rule(info, info.context.write(writing.withdraw_house_rule, universe, rule))

    @strawberry.mutation(description="To its scene, story or universe. One that has ended holds again. Keepers only.")
    async def house_rule_widen(self, info: Info, universe: str, rule: ID, scope: RuleScope) -> HouseRulePayload:
        return await _rule(info, info.context.write(writing.widen_house_rule, universe, rule, scope))
