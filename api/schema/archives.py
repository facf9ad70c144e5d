"""Archives."""

import strawberry


@strawberry.type
class ArchiveQueries:
    pass
