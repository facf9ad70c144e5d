"""The enums of stories. Types import them from here, since Strawberry would otherwise declare each again, bare."""

import strawberry

from graph.stories.models import SceneStatus, Speaker, StoryStatus, StoryType, TurnKind

__all__ = ["SceneStatus", "Speaker", "StoryStatus", "StoryType", "TurnKind"]

for declared, description in {
    StoryType: "How long a story is meant to run.",
    StoryStatus: "Only an ACTIVE story takes turns. From any other status it can become ACTIVE.",
    SceneStatus: "PLANNED becomes ACTIVE, which takes turns, and then COMPLETED. A completed scene can be reopened.",
    Speaker: "Whose words a turn is: the game master's, a player's, a non-player character's, or the game's own.",
    TurnKind: "A RULING is the game's own word, CLOSING ends a scene, and TABLE_TALK is no part of the story.",
}.items():
    strawberry.enum(declared, description=description)
