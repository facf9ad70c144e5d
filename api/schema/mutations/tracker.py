"""Mutations."""

import strawberry


@strawberry.type
class TrackerMutations:
    pass
