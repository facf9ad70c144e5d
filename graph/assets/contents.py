"""The bytes of assets, in chunks that are written once and never changed."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import islice

from cypher.statements import statement
from graph.assets.media import media_type
from graph.assets.models import CHUNK_SIZE, LARGEST_ASSET, Asset, Chunk
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from graph.ids import new_id
from graph.store.database import Database, Row, Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe

_BY_DIGEST = statement("queries/assets/by_digest")
_ADD_CHUNKS = statement("queries/assets/add_chunks")
_CHUNKS = statement("queries/assets/chunks")

HEAVIEST_WRITE = 16 * CHUNK_SIZE
_MOST_WRITTEN, _MOST_READ = 1_000, 4


@dataclass(frozen=True)
class Content:
    """Its fields are properties of an asset."""

    content: str
    digest: str
    size: int
    media_type: str

    @classmethod
    def new(cls, data: bytes) -> "Content":
        return cls(new_id("cnt"), hashlib.sha256(data).hexdigest(), len(data), media_type(data))

    @classmethod
    def of(cls, asset: Asset) -> "Content":
        return cls(asset.content, asset.digest, asset.size, asset.media_type)


def too_large(name: str) -> RefusedError:
    return refusal(ErrorCode.TOO_LARGE, f"{quoted(name)} is over the limit of {LARGEST_ASSET // 2**20} MB for a file.")


def chunks_in(size: int) -> int:
    return -(-size // CHUNK_SIZE)


def with_digests(database: Database, universe: str, digests: Iterable[str]) -> list[Asset]:
    """The assets and uploads that have any of these contents. Asked under the lock, their chunks stay."""
    return [Asset.from_row(row["asset"]) for row in database.run(_BY_DIGEST, universe=universe, digests=[*{*digests}])]


def chunked(universe: str, content: str, data: bytes, first: int = 0) -> Iterator[Row]:
    now = datetime.now(UTC)
    for position, start in enumerate(range(0, len(data), CHUNK_SIZE), first):
        piece = data[start : start + CHUNK_SIZE]
        yield Chunk(universe=universe, content=content, position=position, data=piece, created_at=now).to_row()


def add_chunks(chunks: Iterable[Row], transaction: Transaction, locked: Universe) -> None:
    for batch in _batches(chunks):
        transaction.run(_ADD_CHUNKS, rows=batch)


def write_ahead(store: Store, universe: str, chunks: Iterable[Row]) -> None:
    """Nothing refers to them yet. The lock keeps them from being written behind an erasure."""
    for batch in _batches(chunks):
        under_lock(store, universe, partial(add_chunks, batch))


def stream(database: Database, asset: Asset, start: int = 0, end: int | None = None) -> Iterator[bytes]:
    """The bytes from `start` to just before `end`, fetched as they are taken."""
    end = asset.size if end is None else end
    positions = iter(range(start // CHUNK_SIZE, chunks_in(end)))
    while wanted := list(islice(positions, _MOST_READ)):
        yield from _pieces(
            asset, wanted, fetch(database, asset.universe, [(asset.content, n) for n in wanted]), start, end
        )


def whole(database: Database, assets: Iterable[Asset]) -> Iterator[tuple[Asset, bytes]]:
    """Small files are fetched many at a time."""
    small: list[Asset] = []
    weight = 0

    def fetched() -> Iterator[tuple[Asset, bytes]]:
        found = fetch(database, small[0].universe, [(each.content, 0) for each in small])
        return ((each, b"".join(_pieces(each, [0], found, 0, each.size))) for each in small)

    for asset in assets:
        if not 0 < asset.size <= CHUNK_SIZE:
            yield asset, b"".join(stream(database, asset))
            continue
        small.append(asset)
        if (weight := weight + asset.size) >= HEAVIEST_WRITE:
            yield from fetched()
            small, weight = [], 0
    if small:
        yield from fetched()


def fetch(database: Database, universe: str, places: list[tuple[str, int]]) -> dict[tuple[str, int], Row]:
    rows = database.run(_CHUNKS, universe=universe, places=[list(place) for place in places])
    return {(row["chunk"]["content"], row["chunk"]["position"]): row["chunk"] for row in rows}


def _pieces(
    asset: Asset, positions: list[int], found: dict[tuple[str, int], Row], start: int, end: int
) -> Iterator[bytes]:
    for position in positions:
        offset, data = position * CHUNK_SIZE, found.get((asset.content, position), {}).get("data", b"")
        if len(data) != min(CHUNK_SIZE, asset.size - offset):
            raise refusal(ErrorCode.NOT_FOUND, f"Part of {quoted(asset.file_name)} is missing. See `canonry verify`.")
        yield bytes(data[max(start - offset, 0) : end - offset])


def _batches(chunks: Iterable[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    weight = 0
    for chunk in chunks:
        batch.append(chunk)
        if (weight := weight + len(chunk["data"])) >= HEAVIEST_WRITE or len(batch) == _MOST_WRITTEN:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch
