"""The inputs of stories, scenes and turns."""

import strawberry
from strawberry import UNSET

from api.schema.detail_inputs import omissible
from api.schema.story_vocabulary import SceneStatus, Speaker, StoryStatus, StoryType
from api.schema.vocabulary import Mention, StoryTime
from graph.gate.details import Visibility
from graph.inputs import LONGEST_PROSE
from graph.stories.writing import MOST_CHARACTERS

_EDIT = "What is left out stays; null clears."


@strawberry.input
class _StoryTraits:
    theme: str | None = UNSET
    premise: str | None = UNSET
    cast: list[Mention] | None = omissible(f"Up to {MOST_CHARACTERS} characters. They know the story, not its secrets.")


@strawberry.input(description="No two stories of a universe have one title, whatever its case and accents.")
class StoryCreateInput(_StoryTraits):
    title: str
    type: StoryType = StoryType.CAMPAIGN
    status: StoryStatus = StoryStatus.ACTIVE
    visibility: Visibility = Visibility.PUBLIC


@strawberry.input(description=_EDIT)
class StoryEditInput(_StoryTraits):
    title: str | None = UNSET
    type: StoryType | None = UNSET
    status: StoryStatus | None = UNSET
    visibility: Visibility | None = UNSET


@strawberry.input
class _SceneTraits:
    purpose: str | None = UNSET
    summary: str | None = UNSET
    at: StoryTime | None = omissible("When in the story it is set. It does not move the clock.")
    location: Mention | None = UNSET
    participants: list[Mention] | None = omissible(
        f"The characters present, up to {MOST_CHARACTERS}. They can read all of the scene."
    )


@strawberry.input(description="A scene goes at the end of its story. Titles may repeat.")
class SceneCreateInput(_SceneTraits):
    title: str
    status: SceneStatus = SceneStatus.ACTIVE
    visibility: Visibility = Visibility.SECRET


@strawberry.input(description=_EDIT)
class SceneEditInput(_SceneTraits):
    title: str | None = UNSET
    status: SceneStatus | None = UNSET
    visibility: Visibility | None = UNSET
    add_participants: list[Mention] | None = omissible("They can then read the earlier turns too.")
    remove_participants: list[Mention] | None = omissible("As if they had never been there.")


@strawberry.input(description=f"A turn's text has up to {LONGEST_PROSE:,} characters.")
class TurnAppendInput:
    text: str
    speaker: Speaker | None = omissible("If omitted: PLAYER from a player; else CHARACTER with an entity, GM without.")
    entity: Mention | None = omissible(
        "Who in the world speaks. It does not make them present. For a player, by default their character at the scene."
    )


@strawberry.input(description=_EDIT)
class TurnEditInput:
    text: str | None = UNSET
    speaker: Speaker | None = UNSET
    entity: Mention | None = UNSET
