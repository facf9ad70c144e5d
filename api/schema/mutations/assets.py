"""Mutations."""

import strawberry


@strawberry.type
class AssetMutations:
    pass
