"""Reads every asset to its end. That may take long, and chunks never change, so it is done without the lock."""

import hashlib
from collections.abc import Iterator
from itertools import groupby

from cypher.statements import statement
from graph.archives.rows import declared_in, fault_in
from graph.assets.contents import chunks_of, is_held
from graph.assets.models import Asset
from graph.assets.reading import find_asset
from graph.canon.view import View
from graph.errors import quoted
from graph.evidence.reads import sources_by_id
from graph.store.database import Database

_ASSETS = statement("queries/archives/assets")


def faults_of_assets(database: Database, universe: str) -> Iterator[str]:
    """Each is looked at again before it is named, since retention may have pruned it meanwhile."""
    assets = []
    for row in database.run(_ASSETS, universe=universe):
        if fault := fault_in(Asset, declared_in(Asset, row["asset"])):
            yield f"{row['asset']['uid']} was altered: {fault}."
        else:
            assets.append(Asset.from_row(row["asset"]))

    found = dict(_digests(database, universe, {each.content: each.size for each in assets}))
    for asset in assets:
        is_intact = found.get(asset.content, (hashlib.sha256().hexdigest(), 0)) == (asset.digest, asset.size)
        if not is_intact and is_held(database, universe, asset.content, asset.digest):
            yield f"The bytes of {quoted(asset.file_name)} ({asset.uid}) are missing or were altered."

    sourced = [each for each in assets if each.source]
    sources = sources_by_id(database, [(View(universe, 0), str(each.source)) for each in sourced])
    for asset, source in zip(sourced, sources, strict=True):
        if source is None and find_asset(database, universe, asset.uid):
            yield f"{quoted(asset.file_name)} ({asset.uid}) belongs to {asset.source}, which is missing."


def _digests(database: Database, universe: str, sizes: dict[str, int]) -> Iterator[tuple[str, tuple[str, int]]]:
    for content, chunks in groupby(chunks_of(database, universe, sizes), lambda pair: pair[0]):
        digest, size = hashlib.sha256(), 0
        for _, chunk in chunks:
            if chunk and isinstance(data := chunk.get("data"), bytes | bytearray):
                digest.update(data)
                size += len(data)
        yield content, (digest.hexdigest(), size)
