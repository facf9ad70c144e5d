"""Mutations."""

import strawberry


@strawberry.type
class ReconcilingMutations:
    pass
