"""Mutations of retention."""

import strawberry


@strawberry.type
class RetentionMutations:
    pass
