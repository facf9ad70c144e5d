"""Stored files, whole, for a keeper's import."""

import io
from collections.abc import Iterable

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.assets.contents import stream, whole
from graph.assets.models import Asset, AssetRole
from graph.errors import ErrorCode, quoted, refusal
from graph.store.database import Database, Store
from graph.universes.universes import require_universe
from nlp.readers.files import File

_OF_SOURCES = statement("queries/assets/of_sources")
_FIND = statement("queries/assets/find")


def find_asset(database: Database, universe: str, uid: str) -> Asset | None:
    """Or upload, whoever may see it."""
    rows = database.run(_FIND, universe=universe, uid=uid)
    return Asset.from_row(rows[0]["asset"]) if rows else None


def require_upload(database: Database, universe: str, uid: str, *field: str) -> Asset:
    upload = find_asset(database, universe, uid) if uid.startswith("upl_") else None
    if upload is None:
        raise refusal(ErrorCode.NOT_FOUND, f"No upload has the id {quoted(uid)}. An upload is kept for a day.", *field)
    return upload


def standing_assets(database: Database, universe: str, sources: Iterable[str]) -> list[Asset]:
    wanted = list(set(sources))
    rows = database.run(_OF_SOURCES, universe=universe, sources=wanted) if wanted else []
    return [Asset.from_row(row["asset"]) for row in rows]


def standing_originals(database: Database, universe: str, sources: Iterable[str]) -> list[Asset]:
    return [each for each in standing_assets(database, universe, sources) if each.role == AssetRole.ORIGINAL]


def originals(store: Store, viewer: Viewer, universe_id: str, source_ids: Iterable[str]) -> dict[str, File]:
    """By source. One that has no original is left out."""
    viewer.must_keep("read original files")
    universe = require_universe(store, viewer, universe_id).uid
    found = standing_originals(store, universe, source_ids)
    files = zip(found, whole(store, universe, found), strict=True)
    return {str(asset.source): File(asset.name, data) for asset, data in files}


def uploaded_file(store: Store, viewer: Viewer, universe_id: str, upload_id: str) -> File:
    """The upload stays, so an import that fails can be tried again."""
    viewer.must_keep("use uploads")
    upload = require_upload(store, require_universe(store, viewer, universe_id).uid, upload_id, "upload")
    # One buffer that grows, where joining the chunks would hold the file twice.
    buffer = io.BytesIO()
    buffer.writelines(stream(store, upload))
    return File(upload.name, buffer.getvalue())
