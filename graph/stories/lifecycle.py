"""Where a story or a scene may go from each status, and what its status and being archived allow.

Nothing moves by itself: a story that began because a secret scene did would give that scene away.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import TypeVar

from graph.errors import ErrorCode, quoted, refusal
from graph.stories.models import Scene, SceneStatus, Story, StoryStatus

T = TypeVar("T", Story, Scene)

_NEXT: dict[type, Mapping[str, tuple[str, ...]]] = {
    Story: {
        StoryStatus.PLANNED: (StoryStatus.ACTIVE, StoryStatus.ABANDONED),
        StoryStatus.ACTIVE: (StoryStatus.PAUSED, StoryStatus.COMPLETED, StoryStatus.ABANDONED),
        StoryStatus.PAUSED: (StoryStatus.ACTIVE, StoryStatus.COMPLETED, StoryStatus.ABANDONED),
        StoryStatus.COMPLETED: (StoryStatus.ACTIVE,),
        StoryStatus.ABANDONED: (StoryStatus.ACTIVE,),
    },
    Scene: {
        SceneStatus.PLANNED: (SceneStatus.ACTIVE,),
        SceneStatus.ACTIVE: (SceneStatus.COMPLETED,),
        SceneStatus.COMPLETED: (SceneStatus.ACTIVE,),
    },
}


def _called(node: Story | Scene) -> str:
    return f"The {type(node).__name__.lower()} {quoted(node.title)}"


def check_move(node: Story | Scene, status: str) -> None:
    allowed = _NEXT[type(node)][node.status]
    if status != node.status and status not in allowed:
        options = " or ".join(filter(None, [", ".join(allowed[:-1]), allowed[-1]])).lower()
        message = f"{_called(node)} is {node.status.lower()}, so it can become {options}, not {status.lower()}."
        raise refusal(ErrorCode.CONFLICT, message, "input", "status")


def must_not_be_archived(field: str, *nodes: Story | Scene) -> None:
    for node in nodes:
        if node.archived_at:
            raise refusal(ErrorCode.CONFLICT, f"{_called(node)} is archived. A keeper can unarchive it.", field)


def must_take_scenes(story: Story) -> None:
    must_not_be_archived("story", story)
    if story.status in (StoryStatus.COMPLETED, StoryStatus.ABANDONED):
        message = f"{_called(story)} is {story.status.lower()}. Make it active again to add a scene."
        raise refusal(ErrorCode.CONFLICT, message, "story")


def must_take_turns(story: Story, scene: Scene) -> None:
    must_not_be_archived("scene", story, scene)
    for node, active in ((story, StoryStatus.ACTIVE), (scene, SceneStatus.ACTIVE)):
        if node.status != active:
            message = f"{_called(node)} is {node.status.lower()}. Turns can be added only while it is active."
            raise refusal(ErrorCode.CONFLICT, message, "scene")


def shelved(node: T, archived: bool) -> T:
    """Archived, or not. Archiving it again keeps the first time."""
    return node.but(archived_at=(node.archived_at or datetime.now(UTC)) if archived else None)
