"""Canon as a lorebook."""

import strawberry


@strawberry.type
class LorebookCanon:
    pass
