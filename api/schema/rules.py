"""The ways to game systems, sheets and house rules."""

from typing import TYPE_CHECKING, Annotated, cast

import strawberry

from api.context import Info
from api.schema.connections import After, Connection, First, counted_list, page_of
from api.schema.game_systems import ByStory, GameSystem, Sheet, SystemRef
from api.schema.house_rules import HouseRule
from api.schema.vocabulary import Mention
from graph.access.views import Standpoint
from graph.house_rules.reads import house_rule_pages, rules_bearing_on
from graph.library.game_systems import game_system_pages
from play.rules.keeping import Whose, read_sheet
from play.rules.library import read_system, readable_by
from play.rules.shelf import TEMPLATES, System, template

if TYPE_CHECKING:
    from api.schema.universes import Universe


@strawberry.type
class RulesQueries:
    @strawberry.field(description="The built-in game systems, which a story can use by their keys.")
    def game_templates(self, info: Info) -> list[GameSystem]:
        _ = info.context.viewer  # Refuses a request without a token.
        return [GameSystem.of(template(key)) for key in TEMPLATES]

    @strawberry.field(description="The library's, by name. Anyone but a keeper has those of the stories they know.")
    async def game_systems(self, info: Info, first: First = 50, after: After = None) -> Connection[GameSystem]:
        only, page = await info.context.read(readable_by, info.context.viewer), page_of(first, after, str)
        return await counted_list(info, game_system_pages, (only,), page, lambda it: GameSystem.of(System.of(it)))

    @strawberry.field(description="By a template's key, an id or a name. Null if the viewer may not read it.")
    async def game_system(self, info: Info, ref: str) -> GameSystem | None:
        found = await info.context.read(read_system, info.context.viewer, ref)
        return GameSystem.of(found) if found else None


@strawberry.type
class RulesFields:
    @strawberry.field(description="A character's sheet. One who has none has the system's defaults.")
    async def sheet(
        self,
        info: Info,
        character: Mention,
        system: SystemRef = None,
        story: ByStory = None,
        as_of: int | None = None,
        known_to: Mention | None = None,
    ) -> Sheet | None:
        view = await cast("Universe", self)._view(info, Standpoint(as_of, known_to))
        return Sheet.of(await info.context.read(read_sheet, info.context.viewer, view, Whose(character, system, story)))

    @strawberry.field(
        description="Those that the viewer knows, newest first: all, or those that bear on a story or a scene."
    )
    async def house_rules(
        self,
        info: Info,
        story: str | None = None,
        scene: str | None = None,
        ended: Annotated[bool, strawberry.argument(description="Also those withdrawn or spent.")] = False,
        first: First = 50,
        after: After = None,
    ) -> Connection[HouseRule]:
        view = await cast("Universe", self)._view(info, Standpoint())
        wanted = await info.context.read(rules_bearing_on, view, story, scene, ended)
        page = page_of(first, after, int, str)
        return await counted_list(info, house_rule_pages, (wanted,), page, lambda rule: HouseRule.of(view, rule))
