"""Character cards."""

import strawberry


@strawberry.type
class CardQueries:
    pass
