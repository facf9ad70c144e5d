"""Mutations of stories, scenes and turns."""

from collections.abc import Awaitable
from typing import Annotated

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import story_inputs as inputs
from api.schema.payloads import Payload, answer, as_sent
from api.schema.scenes import Scene, scene_called
from api.schema.stories import Story
from api.schema.turns import Turn
from graph.access.views import present_views
from graph.canon.view import View
from graph.stories import models, scenes, stories, turns

AStory = Annotated[str, strawberry.argument(description="Its id or title.")]
AScene = Annotated[str, strawberry.argument(description="Its id or title or, with `story`, its number.")]
InStory = Annotated[str | None, strawberry.argument(description="The id or title of the story to look in.")]


@strawberry.type(description="A story that was made, edited, archived or brought back.")
class StoryPayload(Payload):
    story: Story | None = None


@strawberry.type(description="A scene that was made, edited, archived or brought back.")
class ScenePayload(Payload):
    scene: Scene | None = None


@strawberry.type(description="A turn that was added or edited.")
class TurnPayload(Payload):
    turn: Turn | None = None


async def view_of(info: Info, universe: str) -> View:
    return await info.context.load(present_views, (info.context.viewer, universe))


async def story_payload(info: Info, work: Awaitable[models.Story]) -> StoryPayload:
    async def shown() -> Story:
        story = await work
        return Story.of(await view_of(info, story.universe), story)

    return await answer(StoryPayload, shown(), lambda story: StoryPayload(story=story))


async def scene_payload(info: Info, work: Awaitable[models.Scene]) -> ScenePayload:
    async def shown() -> Scene | None:
        scene = await work
        return await scene_called(info, await view_of(info, scene.universe), scene.uid)

    return await answer(ScenePayload, shown(), lambda scene: ScenePayload(scene=scene))


async def turn_payload(info: Info, work: Awaitable[models.Turn]) -> TurnPayload:
    async def shown() -> Turn:
        turn = await work
        return Turn.of(await view_of(info, turn.universe), turn)

    return await answer(TurnPayload, shown(), lambda turn: TurnPayload(turn=turn))


@strawberry.type
class StoryMutations:
    @strawberry.mutation(description="Keepers only.")
    async def story_create(self, info: Info, universe: str, input: inputs.StoryCreateInput) -> StoryPayload:
        return await story_payload(info, info.context.write(stories.create_story, universe, as_sent(input)))

    @strawberry.mutation(description="A status that cannot follow the present one is a CONFLICT. Keepers only.")
    async def story_edit(self, info: Info, universe: str, story: AStory, input: inputs.StoryEditInput) -> StoryPayload:
        return await story_payload(info, info.context.write(stories.edit_story, universe, story, as_sent(input)))

    @strawberry.mutation(
        description="Takes a story out of the list and closes it to writing. It can still be read, searched and cited. "
        "Keepers only."
    )
    async def story_archive(self, info: Info, universe: str, story: AStory) -> StoryPayload:
        return await story_payload(info, info.context.write(stories.archive_story, universe, story, archived=True))

    @strawberry.mutation(description="Brings a story back as it was. Keepers only.")
    async def story_unarchive(self, info: Info, universe: str, story: AStory) -> StoryPayload:
        return await story_payload(info, info.context.write(stories.archive_story, universe, story, archived=False))

    @strawberry.mutation(description="Keepers only.")
    async def scene_create(
        self, info: Info, universe: str, story: AStory, input: inputs.SceneCreateInput
    ) -> ScenePayload:
        return await scene_payload(info, info.context.write(scenes.create_scene, universe, story, as_sent(input)))

    @strawberry.mutation(description="A status that cannot follow the present one is a CONFLICT. Keepers only.")
    async def scene_edit(
        self, info: Info, universe: str, scene: AScene, input: inputs.SceneEditInput, story: InStory = UNSET
    ) -> ScenePayload:
        work = info.context.write(scenes.edit_scene, universe, scene, as_sent(story), as_sent(input))
        return await scene_payload(info, work)

    @strawberry.mutation(
        description="Takes a scene out of its story's list and counts, and closes it to writing. It can still be read, "
        "searched and cited. Keepers only."
    )
    async def scene_archive(self, info: Info, universe: str, scene: AScene, story: InStory = UNSET) -> ScenePayload:
        work = info.context.write(scenes.archive_scene, universe, scene, as_sent(story), archived=True)
        return await scene_payload(info, work)

    @strawberry.mutation(description="Brings a scene back as it was. Keepers only.")
    async def scene_unarchive(self, info: Info, universe: str, scene: AScene, story: InStory = UNSET) -> ScenePayload:
        work = info.context.write(scenes.archive_scene, universe, scene, as_sent(story), archived=False)
        return await scene_payload(info, work)

    @strawberry.mutation(
        description="Adds a turn to an active scene of an active story. For keepers, the narrator, and a player as a "
        "character of theirs who is present."
    )
    async def turn_append(
        self, info: Info, universe: str, scene: AScene, input: inputs.TurnAppendInput, story: InStory = UNSET
    ) -> TurnPayload:
        return await turn_payload(
            info, info.context.write(turns.append_turn, universe, scene, as_sent(story), as_sent(input))
        )

    @strawberry.mutation(
        description="Withdraws what was proposed from the turn. A CONFLICT once it is cited by canon, sealed or "
        "inherited. Keepers only."
    )
    async def turn_edit(
        self, info: Info, universe: str, turn: strawberry.ID, input: inputs.TurnEditInput
    ) -> TurnPayload:
        return await turn_payload(info, info.context.write(turns.edit_turn, universe, str(turn), as_sent(input)))
