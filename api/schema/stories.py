"""Stories, scenes and turns."""

import strawberry


@strawberry.type
class StoryFields:
    pass
