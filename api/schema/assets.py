"""Assets, and the fields that lead to them."""

import base64
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, cast

import strawberry
from strawberry import UNSET

from api.context import Info
from api.schema import links
from api.schema.connections import After, Connection, First, counted_list, page_of
from api.schema.links import AnEntity
from api.schema.payloads import as_sent
from api.schema.vocabulary import Mention
from graph.assets import models
from graph.assets.contents import PART_SIZE, part
from graph.assets.links import make_links
from graph.assets.listing import AssetList, as_of_today, asset_pages, first_assets, with_id
from graph.assets.models import AssetRole
from graph.canon.mentions import bind
from graph.canon.view import View
from graph.evidence.reads import sources_by_id
from graph.gate.details import Visibility

if TYPE_CHECKING:
    from api.schema.entities import Entity
    from api.schema.evidence import Source
    from api.schema.universes import Universe

strawberry.enum(AssetRole, description="What an asset is for. An ORIGINAL is the file that a source was read from.")

_COPIED = ("media_type", "size", "created_at", "removed_at")


@strawberry.type(description="A stored file. Assets have no history: every view has today's.")
class Asset:
    view: strawberry.Private[View]
    asset: strawberry.Private[models.Asset]
    id: strawberry.ID
    name: str
    role: AssetRole
    visibility: Visibility = strawberry.field(
        description="A PUBLIC one is seen by whoever may read its source and knows of its entity."
    )
    media_type: str = strawberry.field(description="By its bytes, not its name.")
    size: int = strawberry.field(description="In bytes.")
    sha256: str
    created_at: datetime
    removed_at: datetime | None

    @classmethod
    def of(cls, view: View, asset: models.Asset) -> "Asset":
        return cls(
            view=view,
            asset=asset,
            id=strawberry.ID(asset.uid),
            name=asset.file_name,
            role=AssetRole(asset.role),
            visibility=Visibility.SECRET if asset.secret else Visibility.PUBLIC,
            sha256=asset.digest,
            **{name: getattr(asset, name) for name in _COPIED},
        )

    @strawberry.field(
        description="A path on the API's origin that needs no header. It works for 9 to 15 minutes, and only while "
        "this token may see the asset."
    )
    async def url(self, info: Info) -> str:
        ids = (self.asset.universe, self.asset.uid, self.asset.content)
        return f"/assets/{await info.context.load(make_links, (info.context.viewer, ids))}"

    @strawberry.field(description="Null too while a review has yet to make it.")
    async def entity(self, info: Info) -> AnEntity | None:
        return await links.entity(info, self.view, self.asset.entity)

    @strawberry.field
    async def source(self, info: Info) -> Annotated["Source", strawberry.lazy("api.schema.evidence")] | None:
        from api.schema.evidence import Source

        viewed = await info.context.load(sources_by_id, (self.view, self.asset.source)) if self.asset.source else None
        return Source.of(self.view, viewed) if viewed else None

    @strawberry.field
    async def replaced_by(self, info: Info) -> "Asset | None":
        uid = self.asset.replaced_by
        return await _first(info, with_id(info.context.viewer, self.view, uid)) if uid else None


async def _first(info: Info, wanted: AssetList) -> Asset | None:
    found = await info.context.load(first_assets, wanted)
    return Asset.of(wanted.view, found) if found else None


async def _list(info: Info, wanted: AssetList, first: int | None, after: str | None) -> Connection[Asset]:
    page = page_of(first, after, int, int, int)
    return await counted_list(info, asset_pages, (wanted,), page, lambda asset: Asset.of(wanted.view, asset))


async def _today(info: Info, view: View) -> View:
    return await info.context.load(as_of_today, (info.context.viewer, view))


@strawberry.type
class AssetFields:
    @strawberry.field(description="Null if the viewer may not see it. Keepers get a removed one too.")
    async def asset(self, info: Info, id: strawberry.ID) -> Asset | None:
        return await _first(info, with_id(info.context.viewer, await cast("Universe", self)._view(info), id))

    @strawberry.field(
        description=f"Up to {PART_SIZE:,} bytes of an asset in base64, for a client that can only send GraphQL. "
        "Empty from its end on, and null if the viewer may not see it."
    )
    async def asset_data(self, info: Info, id: strawberry.ID, offset: int = 0) -> str | None:
        found = await _first(info, with_id(info.context.viewer, await cast("Universe", self)._view(info), id))
        return base64.b64encode(await info.context.read(part, found.asset, offset)).decode() if found else None

    @strawberry.field(description="Those that the viewer may see, newest first.")
    async def assets(
        self,
        info: Info,
        role: AssetRole | None = UNSET,
        entity: Mention | None = UNSET,
        source: strawberry.ID | None = UNSET,
        removed: Annotated[bool, strawberry.argument(description="The removed ones instead. Keepers only.")] = False,
        first: First = 50,
        after: After = UNSET,
    ) -> Connection[Asset]:
        if removed:
            info.context.viewer.must_keep("list removed assets")
        view = await cast("Universe", self)._view(info)
        uid = (await info.context.read(bind, view, [entity], None, "entity"))[0].uid if entity else None
        wanted = AssetList(view, entity=uid, source=as_sent(source), role=role or None, removed=removed)
        return await _list(info, wanted, first, after)


@strawberry.type
class EntityAssetFields:
    @strawberry.field(description="Its assets and those of duplicates merged into it, newest first.")
    async def assets(
        self, info: Info, role: AssetRole | None = UNSET, first: First = 50, after: After = UNSET
    ) -> Connection[Asset]:
        entity = cast("Entity", self)
        wanted = AssetList(await _today(info, entity.view), entity=entity.id, role=role or None)
        return await _list(info, wanted, first, after)

    @strawberry.field(description="The newest portrait that a keeper added, or else the newest that an import brought.")
    async def portrait(self, info: Info) -> Asset | None:
        entity = cast("Entity", self)
        view = await _today(info, entity.view)
        return await _first(info, AssetList(view, entity=entity.id, role=AssetRole.PORTRAIT, only_pictures=True))


@strawberry.type
class SourceAssetFields:
    @strawberry.field(description="The file that it was read from. One with GM-only text in it is for keepers.")
    async def original(self, info: Info) -> Asset | None:
        source = cast("Source", self)
        return await _first(info, AssetList(await _today(info, source.view), source=source.id, role=AssetRole.ORIGINAL))
