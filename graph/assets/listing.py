"""The assets that a view has. One that it may not see answers as an absent one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.access.views import present_views
from graph.assets.media import PICTURES
from graph.assets.models import Asset, AssetRole
from graph.canon.view import View
from graph.paging import Page, Slice, counted_pages
from graph.store.database import Database, Row, Store

_PAGE = statement("queries/assets/page")


@dataclass(frozen=True)
class AssetList:
    view: View
    uid: str | None = None
    entity: str | None = None
    source: str | None = None
    role: AssetRole | None = None
    only_pictures: bool = False
    # None for either. A character's view has no removed ones.
    removed: bool | None = False

    def ask(self) -> Row:
        where = [("uid", self.uid), ("entity", self.entity), ("source", self.source), ("prefix", "ast_")]
        return self.view.ask(
            **dict([next(pair for pair in where if pair[1] is not None)]),
            only_source=self.source,
            role=self.role,
            pictures=sorted(PICTURES) if self.only_pictures else None,
            removed=self.removed,
        )


def asset_pages(database: Database, asks: Sequence[tuple[AssetList, Page]]) -> list[tuple[Slice[Asset], int]]:
    return counted_pages(database, _PAGE, [(wanted.ask(), page) for wanted, page in asks], Asset.from_row)


def first_assets(database: Database, asks: Sequence[AssetList]) -> list[Asset | None]:
    return [next(iter(found.items), None) for found, _ in asset_pages(database, [(each, Page(1)) for each in asks])]


def with_id(viewer: Viewer, view: View, uid: str) -> AssetList:
    """Only keepers get a removed one."""
    return AssetList(view, uid=uid, removed=None if viewer.keeps else False)


def as_of_today(store: Store, asks: Sequence[tuple[Viewer, View]]) -> list[View]:
    """The same eyes on the present.

    Assets have no history, so a view of the past would show what was added to an entity after it was concealed.
    """
    universes = list(dict.fromkeys((viewer, view.universe) for viewer, view in asks))
    present = dict(zip(universes, present_views(store, universes), strict=True))

    def narrowed(now: View, view: View) -> View:
        knowers = tuple(uid for uid in view.knowers if now.sees_all or uid in now.knowers)
        return now if view.sees_all else replace(now, sees_all=False, knowers=knowers)

    return [narrowed(present[viewer, view.universe], view) for viewer, view in asks]
