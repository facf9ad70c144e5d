"""Mutations about contradictions."""

import strawberry


@strawberry.type
class ContradictionMutations:
    pass
