"""Stores the files that an import brings. Storing them again changes nothing, and undoes nothing that a keeper did."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Literal

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.assets.contents import Content, add_chunks, chunked, too_large, with_digests, write_ahead
from graph.assets.models import LARGEST_ASSET, Asset, AssetRole
from graph.assets.reading import standing_assets
from graph.ids import digest, new_id
from graph.store.database import Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe

_SAVE = statement("queries/assets/save")


@dataclass(frozen=True)
class NewAsset:
    name: str
    data: bytes = field(repr=False)
    role: Literal["ORIGINAL", "PORTRAIT", "MAP", "OTHER"]
    source: str | None = None
    entity: str | None = None
    secret: bool = False


def save_assets(transaction: Transaction, assets: Sequence[Asset]) -> None:
    transaction.run_batched(_SAVE, [asset.to_row() for asset in assets])


def store_assets(store: Store, viewer: Viewer, universe_id: str, assets: Sequence[NewAsset]) -> list[Asset]:
    """One for each, in order. The bytes go first and the assets in one transaction, so all appear or none.

    A source's new original takes the earlier one's place, and the pictures that no longer come with it are removed.
    """
    viewer.must_keep("add assets")
    if not assets:
        return []
    for each in assets:
        if len(each.data) > LARGEST_ASSET:
            raise too_large(each.name)
    universe = require_universe(store, viewer, universe_id).uid
    contents = [Content.new(each.data) for each in assets]
    files = {content.digest: (content, each.data) for content, each in zip(contents, assets, strict=True)}
    ahead = files.keys() - {each.digest for each in with_digests(store, universe, files)}
    write_ahead(
        store, universe, (row for key in ahead for row in chunked(universe, files[key][0].content, files[key][1]))
    )

    def add(transaction: Transaction, locked: Universe) -> list[Asset]:
        known = with_digests(transaction, universe, files)
        held = {key: content for key, (content, _) in files.items()} | {each.digest: Content.of(each) for each in known}
        # Whatever had these was pruned a moment ago.
        for key in files.keys() - ahead - {each.digest for each in known}:
            add_chunks(chunked(universe, held[key].content, files[key][1]), transaction, locked)
        sources = [each.source for each in assets if each.source and each.role == AssetRole.ORIGINAL]
        shelf = _Shelf(locked, [*known, *standing_assets(transaction, universe, sources)])
        origins = [_origin(content.digest, each) for each, content in zip(assets, contents, strict=True)]
        uids: dict[str, str] = {}
        # A picture that is shown both in public and in secret is public.
        for at in sorted(range(len(assets)), key=lambda at: assets[at].secret):
            if origins[at] not in uids:
                uids[origins[at]] = shelf.put(assets[at], held[contents[at].digest], origins[at])
        shelf.clear_all_but(set(uids.values()))
        save_assets(transaction, list(shelf.changed.values()))
        return [shelf.assets[uids[origin]] for origin in origins]

    return under_lock(store, universe, add)


def _origin(content: str, asset: Asset | NewAsset) -> str:
    return digest(content, str(asset.role), asset.source, asset.entity)


class _Shelf:
    """The assets that bear on some new ones, as they will be."""

    def __init__(self, universe: Universe, stored: Sequence[Asset]) -> None:
        self._universe, self._now = universe, datetime.now(UTC)
        self.assets: dict[str, Asset] = {}
        self.changed: dict[str, Asset] = {}
        self._by_origin: defaultdict[str | None, list[str]] = defaultdict(list)
        self._originals: dict[str, str] = {}
        self._edited_sources: set[str | None] = set()
        for asset in sorted(stored, key=lambda each: (each.number, each.position)):
            if asset.uid.startswith("ast_") and asset.uid not in self.assets:
                self._note(asset)

    def put(self, new: NewAsset, content: Content, origin: str) -> str:
        is_original = new.role == AssetRole.ORIGINAL
        same = [self.assets[uid] for uid in self._by_origin[origin] if not self.assets[uid].is_outdated]
        if same:
            return self._update(max(same, key=lambda each: each.removed_at is None), new, origin)
        earlier = self.assets.get(self._originals.get(new.source or "", "")) if is_original else None
        is_concealed = bool(earlier and earlier.secret and earlier.secret_by_hand)
        asset = Asset(
            universe=self._universe.uid,
            uid=new_id("ast"),
            number=self._universe.serial,
            position=len(self.changed),
            name=new.name,
            role=new.role,
            source=new.source,
            entity=new.entity,
            secret=new.secret or is_concealed,
            secret_by_hand=is_concealed,
            origin=origin,
            created_at=self._now,
            **asdict(content),
        )
        if earlier:
            self._change(earlier.but(removed_at=self._now, replaced_by=asset.uid, is_outdated=True))
        if is_original and new.source:
            self._edited_sources.add(new.source)
        self._note(asset)
        return self._change(asset)

    def clear_all_but(self, wanted: set[str]) -> None:
        """Of the pictures that edited files once brought, and that no keeper has touched."""
        for asset in list(self.assets.values()):
            is_untouched = asset.origin == _origin(asset.digest, asset) and not (
                asset.secret_by_hand or asset.removed_at
            )
            if asset.source in self._edited_sources and asset.uid not in wanted and is_untouched:
                self._change(asset.but(removed_at=self._now, is_outdated=True))

    def _update(self, asset: Asset, new: NewAsset, origin: str) -> str:
        if asset.removed_at or asset.origin != origin:
            return asset.uid
        secret = asset.secret if asset.secret_by_hand else new.secret
        # An original follows its file when that is renamed. Copies of one picture share an asset, and the first name.
        name = new.name if asset.role == AssetRole.ORIGINAL else asset.name
        return (
            asset.uid
            if (name, secret) == (asset.name, asset.secret)
            else self._change(asset.but(name=name, secret=secret))
        )

    def _note(self, asset: Asset) -> None:
        self.assets[asset.uid] = asset
        self._by_origin[asset.origin].append(asset.uid)
        if not asset.removed_at:
            self._by_origin[_origin(asset.digest, asset)].append(asset.uid)
            if asset.role == AssetRole.ORIGINAL and asset.source:
                self._originals[asset.source] = asset.uid

    def _change(self, asset: Asset) -> str:
        self.assets[asset.uid] = self.changed[asset.uid] = asset
        return asset.uid
