"""Mutations."""

import strawberry


@strawberry.type
class CardMutations:
    pass
