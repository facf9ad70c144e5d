"""Mutations of assets."""

from collections.abc import Callable
from typing import Any

import strawberry
from strawberry import ID, UNSET

from api.context import Info
from api.schema.assets import Asset
from api.schema.detail_inputs import omissible
from api.schema.payloads import Payload, UserError, as_sent
from api.schema.vocabulary import Mention
from graph.access.views import present_views
from graph.assets import models
from graph.assets.editing import add_asset, edit_asset, remove_asset, replace_asset, restore_asset
from graph.errors import RefusedError
from graph.gate.details import Visibility


@strawberry.input(description="Either an upload, or data with a name.")
class AssetFileInput:
    upload: ID | None = omissible("The id that `POST /uploads` gave.")
    data: str | None = omissible("The bytes, in base64.")
    name: str | None = omissible("For an upload, by default the name that it was sent with.")


@strawberry.input(description="What is left out stays as it is. Null takes a link away.")
class AssetInput:
    name: str | None = UNSET
    role: models.AssetRole | None = omissible("For a new asset, OTHER by default.")
    source: ID | None = UNSET
    entity: Mention | None = UNSET
    visibility: Visibility | None = omissible("For a new asset, SECRET by default. No import changes one set here.")


@strawberry.type(description="An asset that was added or changed.")
class AssetPayload(Payload):
    asset: Asset | None = None


async def _written(info: Info, write: Callable[..., models.Asset], *arguments: Any) -> AssetPayload:
    try:
        asset = await info.context.write(write, *arguments)
    except RefusedError as error:
        return AssetPayload(user_errors=[UserError.of(problem) for problem in error.problems])
    return AssetPayload(
        asset=Asset.of(await info.context.load(present_views, (info.context.viewer, asset.universe)), asset)
    )


@strawberry.type
class AssetMutations:
    @strawberry.mutation(
        description="The same file in the same role and place is stored once. An ORIGINAL replaces its source's "
        "earlier one. Keepers only."
    )
    async def asset_add(
        self, info: Info, universe: str, file: AssetFileInput, input: AssetInput | None = UNSET
    ) -> AssetPayload:
        return await _written(info, add_asset, universe, as_sent(file), as_sent(input) or {})

    @strawberry.mutation(description="Changes an asset's name, role, links or visibility. Keepers only.")
    async def asset_edit(self, info: Info, universe: str, id: ID, input: AssetInput) -> AssetPayload:
        return await _written(info, edit_asset, universe, id, as_sent(input))

    @strawberry.mutation(
        description="Removes an asset, and gives a new one with its role, links and visibility. Keepers only."
    )
    async def asset_replace(self, info: Info, universe: str, id: ID, file: AssetFileInput) -> AssetPayload:
        return await _written(info, replace_asset, universe, id, as_sent(file))

    @strawberry.mutation(description="Hides an asset from all but keepers, until retention prunes it. Keepers only.")
    async def asset_remove(self, info: Info, universe: str, id: ID) -> AssetPayload:
        return await _written(info, remove_asset, universe, id)

    @strawberry.mutation(description="Brings back an asset that was removed or replaced. Keepers only.")
    async def asset_restore(self, info: Info, universe: str, id: ID) -> AssetPayload:
        return await _written(info, restore_asset, universe, id)
