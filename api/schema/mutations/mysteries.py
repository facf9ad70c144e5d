"""The mutations that write mysteries, and take their clues through the gate."""

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.mutations.gate import ReviewPayload
from api.schema.mutations.outlines import proposed
from api.schema.mysteries import Mystery
from api.schema.outline_inputs import MysteryInput, Removed, Revision, Whole
from api.schema.payloads import Payload, answer, as_sent
from api.schema.vocabulary import Mention
from graph.mysteries.shelf import MYSTERIES
from graph.outlines.shelves import Edit
from play.copilot.mysteries.checking import checked_mysteries
from play.copilot.mysteries.placing import discover_clue, place_clues


@strawberry.type(description="The mystery as it now stands, unless that was refused.")
class MysteryPayload(Payload):
    mystery: Mystery | None = None


@strawberry.type(description="The id of the mystery that is gone.")
class MysteryDeletePayload(Payload):
    deleted_id: ID | None = None


async def _saved(info: Info, universe: str, story: str, ref: str | None, edit: Edit) -> MysteryPayload:
    async def work() -> Mystery:
        saved, viewer = await info.context.write(MYSTERIES.save, universe, story, ref, edit), info.context.viewer
        (checked,) = await info.context.read(checked_mysteries, viewer, saved.view, saved.story, [saved.node])
        return Mystery.of(saved.view, checked)

    return await answer(MysteryPayload, work(), lambda mystery: MysteryPayload(mystery=mystery))


@strawberry.type
class MysteryMutations:
    @strawberry.mutation(
        description="Saves a new mystery. Canon is unchanged until its clues are placed. Keepers only."
    )
    async def mystery_create(
        self, info: Info, universe: str, story: str, input: MysteryInput | None = UNSET, yaml: Whole = UNSET
    ) -> MysteryPayload:
        return await _saved(info, universe, story, None, Edit(as_sent(input), as_sent(yaml)))

    @strawberry.mutation(description="Changes a mystery, given by id or title. Canon is unchanged. Keepers only.")
    async def mystery_edit(
        self,
        info: Info,
        universe: str,
        story: str,
        mystery: str,
        input: MysteryInput | None = UNSET,
        remove: Removed = UNSET,
        yaml: Whole = UNSET,
        revision: Revision = UNSET,
    ) -> MysteryPayload:
        edit = Edit(as_sent(input), as_sent(yaml), remove or (), as_sent(revision))
        return await _saved(info, universe, story, mystery, edit)

    @strawberry.mutation(description="Deletes a mystery. The clues that were placed stay in canon. Keepers only.")
    async def mystery_delete(self, info: Info, universe: str, story: str, mystery: str) -> MysteryDeletePayload:
        work = info.context.write(MYSTERIES.delete, universe, story, mystery)
        return await answer(MysteryDeletePayload, work, lambda uid: MysteryDeletePayload(deleted_id=ID(uid)))

    @strawberry.mutation(
        description="Opens a review that makes some clues, or all that are ready, secret facts known to the "
        "characters who hold them. There is none if canon already says it all. Keepers only."
    )
    async def clues_place(
        self, info: Info, universe: str, story: str, mystery: str, clues: list[str] | None = UNSET
    ) -> ReviewPayload:
        return await proposed(info.context.write(place_clues, universe, story, mystery, as_sent(clues)))

    @strawberry.mutation(
        description="Opens a review that reveals a placed clue to its finders: by default, every investigator who "
        "is alive. Keepers only."
    )
    async def clue_discover(
        self, info: Info, universe: str, story: str, mystery: str, clue: str, by: list[Mention] | None = UNSET
    ) -> ReviewPayload:
        return await proposed(info.context.write(discover_clue, universe, story, mystery, clue, as_sent(by)))
