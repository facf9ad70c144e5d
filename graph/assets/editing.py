"""What a keeper does to an asset. Removing and replacing leave it stored, until retention prunes it."""

import base64
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from graph.access.viewer import Viewer
from graph.assets.contents import Content, with_digests
from graph.assets.media import PICTURES
from graph.assets.models import Asset, AssetRole
from graph.assets.reading import find_asset, require_upload, standing_originals
from graph.assets.storing import save_assets
from graph.assets.uploads import FileName, briefly_uploaded
from graph.canon.mentions import bind
from graph.errors import ErrorCode, quoted, refusal
from graph.evidence.reads import sources_by_id
from graph.gate.details import Visibility
from graph.ids import new_id
from graph.inputs import Id, Input, Title
from graph.store.database import Database, Store, Transaction
from graph.time.reads import view_now
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe


class _File(Input):
    upload: Id | None = None
    data: str | None = None
    name: FileName | None = None


class _Details(Input):
    name: FileName = ""
    role: AssetRole = AssetRole.OTHER
    source: Id | None = None
    entity: Title | None = None
    visibility: Visibility = Visibility.SECRET


def add_asset(store: Store, viewer: Viewer, ref: str, file: Mapping[str, Any], raw: Mapping[str, Any]) -> Asset:
    """The same file in the same role and place is the same asset. An original replaces its source's earlier one."""
    viewer.must_keep("add assets")
    universe = require_universe(store, viewer, ref)
    values = _values(store, universe, _Details.read(raw, "input"))

    def add(transaction: Transaction, locked: Universe) -> Asset:
        asset = _new(transaction, locked, upload, name).but(**values)
        for each in with_digests(transaction, locked.uid, [asset.digest]):
            if each.uid.startswith("ast_") and not each.removed_at and _place(each) == _place(asset):
                return _save(transaction, each.but(**values))
        return _save(transaction, asset, *_rivals(transaction, asset))

    with _received(store, viewer, universe, file) as (upload, name):
        return under_lock(store, universe.uid, add)


def replace_asset(store: Store, viewer: Viewer, ref: str, uid: str, file: Mapping[str, Any]) -> Asset:
    """A new asset, with the old one's role, links and visibility."""
    viewer.must_keep("replace assets")
    universe = require_universe(store, viewer, ref)
    _standing(_require(store, universe.uid, uid))

    def replace(transaction: Transaction, locked: Universe, old: Asset) -> Asset:
        kept = {
            each: getattr(_standing(old), each) for each in ("role", "source", "entity", "secret", "secret_by_hand")
        }
        new = _new(transaction, locked, upload, name).but(**kept)
        return old if new.digest == old.digest else _save(transaction, new, old)

    with _received(store, viewer, universe, file) as (upload, name):
        return _change(store, universe, uid, replace)


def edit_asset(store: Store, viewer: Viewer, ref: str, uid: str, raw: Mapping[str, Any]) -> Asset:
    viewer.must_keep("edit assets")
    universe = require_universe(store, viewer, ref)
    values = _values(store, universe, _Details.read(raw, "input"))
    return _change(store, universe, uid, lambda writing, _, asset: _save_alone(writing, asset.but(**values)))


def remove_asset(store: Store, viewer: Viewer, ref: str, uid: str) -> Asset:
    viewer.must_keep("remove assets")

    def remove(transaction: Transaction, locked: Universe, asset: Asset) -> Asset:
        save_assets(transaction, [removed := asset.but(removed_at=asset.removed_at or datetime.now(UTC))])
        return removed

    return _change(store, require_universe(store, viewer, ref), uid, remove)


def restore_asset(store: Store, viewer: Viewer, ref: str, uid: str) -> Asset:
    viewer.must_keep("restore assets")

    def restore(transaction: Transaction, locked: Universe, asset: Asset) -> Asset:
        return _save_alone(transaction, asset.but(removed_at=None, replaced_by=None, is_outdated=False))

    return _change(store, require_universe(store, viewer, ref), uid, restore)


def _change(store: Store, universe: Universe, uid: str, work: Callable[[Transaction, Universe, Asset], Asset]) -> Asset:
    return under_lock(
        store, universe.uid, lambda writing, locked: work(writing, locked, _require(writing, locked.uid, uid))
    )


def _require(database: Database, universe: str, uid: str) -> Asset:
    if (asset := find_asset(database, universe, uid) if uid.startswith("ast_") else None) is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No asset has the id {quoted(uid)}.", "id")
    return asset


def _standing(asset: Asset) -> Asset:
    if asset.removed_at:
        raise refusal(ErrorCode.CONFLICT, f"{quoted(asset.file_name)} was removed. Restore it first.", "id")
    return asset


def _values(database: Database, universe: Universe, given: _Details) -> dict[str, Any]:
    values, view = given.given(), view_now(database, universe.uid, universe.head)
    if "visibility" in values:
        values |= {"secret": values.pop("visibility") is Visibility.SECRET, "secret_by_hand": True}
    if given.entity:
        values["entity"] = bind(database, view, [given.entity], None, "input", "entity")[0].uid
    if given.source and not sources_by_id(database, [(view, given.source)])[0]:
        raise refusal(ErrorCode.NOT_FOUND, f"No source has the id {quoted(given.source)}.", "input", "source")
    return values


@contextmanager
def _received(
    store: Store, viewer: Viewer, universe: Universe, raw: Mapping[str, Any]
) -> Iterator[tuple[str, str | None]]:
    """The id of the upload, which bytes sent in the request become too, and the name given."""
    file = _File.read(raw, "file")
    if file.upload is not None and file.data is None:
        yield file.upload, file.name
        return
    if file.upload is not None or file.data is None or file.name is None:
        raise refusal(ErrorCode.INVALID, "Give either an upload, or data with a name.", "file")
    try:
        data = base64.b64decode("".join(file.data.split()), validate=True)
    except ValueError:
        raise refusal(ErrorCode.INVALID, "data is not base64.", "file", "data") from None
    with briefly_uploaded(store, viewer, universe.uid, file.name, data) as upload:
        yield upload.uid, None


def _new(transaction: Transaction, locked: Universe, uid: str, name: str | None) -> Asset:
    upload = require_upload(transaction, locked.uid, uid, "file", "upload")
    return Asset(
        universe=locked.uid,
        uid=new_id("ast"),
        number=locked.serial,
        position=0,
        name=name or upload.name,
        role=AssetRole.OTHER,
        secret=True,
        created_at=datetime.now(UTC),
        **asdict(Content.of(upload)),
    )


def _place(asset: Asset) -> tuple[str, str | None, str | None]:
    return asset.role, asset.source, asset.entity


def _rivals(database: Database, asset: Asset) -> list[Asset]:
    sources = [asset.source] if asset.source and asset.role == AssetRole.ORIGINAL and not asset.removed_at else []
    return [each for each in standing_originals(database, asset.universe, sources) if each.uid != asset.uid]


def _save_alone(transaction: Transaction, asset: Asset) -> Asset:
    for rival in _rivals(transaction, asset):
        message = f"The source has an original already, {quoted(rival.file_name)}. Remove that first."
        raise refusal(ErrorCode.CONFLICT, message, "id")
    return _save(transaction, asset)


def _save(transaction: Transaction, asset: Asset, *replaced: Asset) -> Asset:
    if asset.role == AssetRole.ORIGINAL and not asset.source:
        raise refusal(ErrorCode.INVALID, "An original needs the source that it is the file of.", "input", "source")
    if asset.role == AssetRole.PORTRAIT and asset.media_type not in PICTURES:
        message = f"{quoted(asset.file_name)} is {asset.media_type}, not a picture that a browser shows."
        raise refusal(ErrorCode.INVALID, message, "input", "role")
    ended = [each.but(removed_at=asset.created_at, replaced_by=asset.uid) for each in replaced]
    save_assets(transaction, [asset, *ended])
    return asset
