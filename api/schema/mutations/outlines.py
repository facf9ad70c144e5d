"""The mutations that draft, write and adopt outlines."""

from collections.abc import Awaitable

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.grounds import WordedBy
from api.schema.mutations.gate import ReviewPayload
from api.schema.outline_inputs import OutlineInput, Removed, Revision, Whole
from api.schema.outlines import Outline
from api.schema.payloads import Payload, answer, as_sent
from api.schema.reviews import Review
from graph.gate import models
from graph.outlines.arcs import ArcTemplate
from graph.outlines.shelves import OUTLINES, Edit, Saved
from play.copilot.outlines.adopting import adopt
from play.copilot.outlines.checking import checked_outlines
from play.copilot.outlines.drafting import draft_outline


@strawberry.type(description="The outline as it now stands, unless that was refused.")
class OutlinePayload(Payload):
    outline: Outline | None = None


@strawberry.type(description="The new outline, and whose words it is in.")
class OutlineDraftPayload(Payload):
    outline: Outline | None = None
    model: str | None = strawberry.field(default=None, description="The model that reworded it, if one did.")
    problem: str | None = strawberry.field(default=None, description="Why the model that was named did not.")


@strawberry.type(description="The id of the outline that is gone.")
class OutlineDeletePayload(Payload):
    deleted_id: ID | None = None


async def _shown(info: Info, saved: Saved) -> Outline:
    (checked,) = await info.context.read(checked_outlines, info.context.viewer, saved.view, saved.story, [saved.node])
    return Outline.of(saved.view, checked)


async def _saved(info: Info, universe: str, story: str, ref: str | None, edit: Edit) -> OutlinePayload:
    async def work() -> Outline:
        return await _shown(info, await info.context.write(OUTLINES.save, universe, story, ref, edit))

    return await answer(OutlinePayload, work(), lambda outline: OutlinePayload(outline=outline))


async def proposed(work: Awaitable[models.Review | None]) -> ReviewPayload:
    return await answer(ReviewPayload, work, lambda review: ReviewPayload(review=Review.of(review) if review else None))


@strawberry.type
class OutlineMutations:
    @strawberry.mutation(
        description="Saves a new outline: a template, filled with the story's cast, their enemies, the goals that "
        "clash with theirs, their friends and their places. Keepers only."
    )
    async def outline_draft(
        self,
        info: Info,
        universe: str,
        story: str,
        template: ArcTemplate = ArcTemplate.THREE_ACT,
        title: str | None = UNSET,
        connection: WordedBy = None,
    ) -> OutlineDraftPayload:
        async def work() -> OutlineDraftPayload:
            drafted = await info.context.write(draft_outline, universe, story, template, as_sent(title), connection)
            outline = await _shown(info, drafted.saved)
            return OutlineDraftPayload(outline=outline, model=drafted.model, problem=drafted.problem)

        return await answer(OutlineDraftPayload, work(), lambda payload: payload)

    @strawberry.mutation(description="Saves an outline of the keeper's own. Canon is unchanged. Keepers only.")
    async def outline_create(
        self, info: Info, universe: str, story: str, input: OutlineInput | None = UNSET, yaml: Whole = UNSET
    ) -> OutlinePayload:
        return await _saved(info, universe, story, None, Edit(as_sent(input), as_sent(yaml)))

    @strawberry.mutation(description="Changes an outline, given by id or title. Canon is unchanged. Keepers only.")
    async def outline_edit(
        self,
        info: Info,
        universe: str,
        story: str,
        outline: str,
        input: OutlineInput | None = UNSET,
        remove: Removed = UNSET,
        yaml: Whole = UNSET,
        revision: Revision = UNSET,
    ) -> OutlinePayload:
        edit = Edit(as_sent(input), as_sent(yaml), remove or (), as_sent(revision))
        return await _saved(info, universe, story, outline, edit)

    @strawberry.mutation(description="Deletes an outline. What was adopted from it stays. Keepers only.")
    async def outline_delete(self, info: Info, universe: str, story: str, outline: str) -> OutlineDeletePayload:
        work = info.context.write(OUTLINES.delete, universe, story, outline)
        return await answer(OutlineDeletePayload, work, lambda uid: OutlineDeletePayload(deleted_id=ID(uid)))

    @strawberry.mutation(
        description="Opens a review with the event and the changes of `step`, the name of a milestone or an ending. "
        "There is none if canon already says it all. Keepers only."
    )
    async def outline_adopt(self, info: Info, universe: str, story: str, outline: str, step: str) -> ReviewPayload:
        return await proposed(info.context.write(adopt, universe, story, outline, step))
