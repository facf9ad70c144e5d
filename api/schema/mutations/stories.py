"""Mutations of stories, scenes and turns."""

import strawberry


@strawberry.type
class StoryMutations:
    pass
