"""The co-pilot's recaps."""

from dataclasses import replace
from typing import Annotated

import strawberry

from api.context import Info
from api.schema.grounds import WordedBy
from api.schema.payloads import Payload, answer
from api.schema.recaps import ForParty, OfGame, OfScene, Recap, Whole
from api.schema.vocabulary import Mention
from graph.access.views import present_views
from graph.recaps.keeping import discard
from play.copilot.recaps.keeping import as_kept, keep_recap
from play.copilot.recaps.scopes import Wanted


@strawberry.type(description="A recap as it was saved.")
class RecapPayload(Payload):
    recap: Recap | None = None


@strawberry.type(description="What is left of a discarded recap.")
class RecapDiscardPayload(Payload):
    title: str | None = strawberry.field(default=None, description="Of the recap that is gone.")


@strawberry.type
class RecapMutations:
    @strawberry.mutation(description="Make a recap and keep it as it reads now. Those it is for can then read it.")
    async def recap_keep(
        self,
        info: Info,
        universe: str,
        story: str,
        scene: OfScene = None,
        game: OfGame = None,
        whole: Whole = False,
        known_to: Annotated[Mention | None, strawberry.argument(description="For this character.")] = None,
        party: ForParty = None,
        connection: WordedBy = None,
    ) -> RecapPayload:
        async def kept() -> Recap:
            wanted = Wanted(scene, game, whole, party, connection)
            node, problem = await info.context.write(keep_recap, universe, story, known_to, wanted)
            view = await info.context.load(present_views, (info.context.viewer, node.universe))
            return Recap.of(view, replace(as_kept(node), problem=problem), node)

        return await answer(RecapPayload, kept(), lambda recap: RecapPayload(recap=recap))

    @strawberry.mutation(description="Delete a kept recap.")
    async def recap_discard(self, info: Info, universe: str, recap: strawberry.ID) -> RecapDiscardPayload:
        gone = info.context.write(discard, universe, recap)
        return await answer(RecapDiscardPayload, gone, lambda title: RecapDiscardPayload(title=title))
