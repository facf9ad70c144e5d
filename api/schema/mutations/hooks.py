"""Saving and dismissing hooks, and staging the factions' turn."""

from typing import Annotated

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.faction_turns import FactionTurn, Movers, Seed
from api.schema.grounds import WordedBy
from api.schema.mutations.stories import AStory
from api.schema.mutations.threads import ThreadPayload, thread_payload
from api.schema.payloads import Payload, answer, as_sent
from api.schema.reviews import Review
from play.copilot.factions.turns import stage_faction_turn
from play.copilot.hooks.keeping import dismiss_hook, save_hook

Reworded = Annotated[str | None, strawberry.argument(description="In place of the hook's own.")]
Previewed = Annotated[
    int | None, strawberry.argument(description="A preview's `head`. If canon has moved on since, it is STALE.")
]


@strawberry.type(description="A turn of the factions, and the review that would make it canon.")
class FactionTurnPayload(Payload):
    turn: FactionTurn | None = None
    review: Review | None = None


@strawberry.type
class HookMutations:
    @strawberry.mutation(description="Keeps a hook as an open thread. It is not offered again. Keepers only.")
    async def hook_save(
        self, info: Info, universe: str, story: AStory, key: ID, title: Reworded = UNSET, text: Reworded = UNSET
    ) -> ThreadPayload:
        wording = {"title": as_sent(title), "text": as_sent(text)}
        return await thread_payload(info, info.context.write(save_hook, universe, story, key, wording))

    @strawberry.mutation(description="Keeps a hook as a dismissed thread. It is not offered again. Keepers only.")
    async def hook_dismiss(self, info: Info, universe: str, story: AStory, key: ID) -> ThreadPayload:
        return await thread_payload(info, info.context.write(dismiss_hook, universe, story, key))

    @strawberry.mutation(description="Opens one review of the factions' moves. Canon is untouched. Keepers only.")
    async def faction_turn_stage(
        self,
        info: Info,
        universe: str,
        story: AStory,
        seed: Seed = UNSET,
        factions: Movers = UNSET,
        head: Previewed = UNSET,
        connection: WordedBy = UNSET,
    ) -> FactionTurnPayload:
        given = {"seed": seed, "factions": factions, "head": head, "connection": connection}
        work = info.context.write(
            stage_faction_turn, universe, story, {name: as_sent(each) for name, each in given.items()}
        )
        return await answer(
            FactionTurnPayload,
            work,
            lambda staged: FactionTurnPayload(turn=FactionTurn.of(staged[0], staged[1]), review=Review.of(staged[2])),
        )
