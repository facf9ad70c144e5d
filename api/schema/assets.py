"""Assets."""

import strawberry


@strawberry.type
class AssetFields:
    pass


@strawberry.type
class EntityAssetFields:
    pass


@strawberry.type
class SourceAssetFields:
    pass
