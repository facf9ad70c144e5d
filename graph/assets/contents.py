"""The bytes of assets, in chunks that are written once and never changed."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple, TypeVar

from cypher.statements import statement
from graph.assets.media import media_type
from graph.assets.models import CHUNK_SIZE, LARGEST_ASSET, Asset, Chunk
from graph.errors import ErrorCode, RefusedError, quoted, refusal
from graph.ids import new_id
from graph.store.database import Database, Row, Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe

T = TypeVar("T")

_BY_DIGEST = statement("queries/assets/by_digest")
_ADD_CHUNKS = statement("queries/assets/add_chunks")
_CHUNKS = statement("queries/assets/chunks")

HEAVIEST_WRITE = 16 * CHUNK_SIZE
PART_SIZE = 4 * CHUNK_SIZE
_LONGEST_BATCH = 1_000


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


def with_digests(database: Database, universe: str, digests: Iterable[str]) -> list[Asset]:
    """The assets and uploads that have any of these contents. Asked under the lock, their chunks stay."""
    return [Asset.from_row(row["asset"]) for row in database.run(_BY_DIGEST, universe=universe, digests=[*{*digests}])]


def is_held(database: Database, universe: str, content: str, digest: str | None) -> bool:
    rows = database.run(_BY_DIGEST, universe=universe, digests=[digest])
    return any(row["asset"].get("content") == content for row in rows)


def chunked(universe: str, content: str, data: bytes, first: int = 0) -> Iterator[Row]:
    now = datetime.now(UTC)
    for position, start in enumerate(range(0, len(data), CHUNK_SIZE), first):
        piece = data[start : start + CHUNK_SIZE]
        yield Chunk(universe=universe, content=content, position=position, data=piece, created_at=now).to_row()


def add_chunks(chunks: Iterable[Row], transaction: Transaction, locked: Universe) -> None:
    for batch in _batches(chunks, lambda chunk: len(chunk["data"])):
        transaction.run(_ADD_CHUNKS, rows=batch)
        # The driver keeps parameters in a reference cycle, which the collector may leave for long.
        batch.clear()


def write_ahead(store: Store, universe: str, chunks: Iterable[Row]) -> None:
    """Nothing refers to them yet. The lock keeps them from being written behind an erasure."""
    for batch in _batches(chunks, lambda chunk: len(chunk["data"])):
        under_lock(store, universe, partial(add_chunks, batch))


def stream(database: Database, asset: Asset, start: int = 0, end: int | None = None) -> Iterator[bytes]:
    """The bytes from `start` to just before `end`, fetched as they are taken."""
    end = asset.size if end is None else end
    places = [_Place(asset.content, asset.size, position) for position in range(start // CHUNK_SIZE, _chunks_in(end))]
    for place, chunk in _fetched(database, asset.universe, places, PART_SIZE):
        offset = place.position * CHUNK_SIZE
        if chunk is None or len(chunk["data"]) != place.length:
            raise _damaged(asset)
        yield bytes(chunk["data"][max(start - offset, 0) : end - offset])


def part(database: Database, asset: Asset, offset: int) -> bytes:
    if offset < 0:
        raise refusal(ErrorCode.INVALID, "offset cannot be negative.", "offset")
    return b"".join(stream(database, asset, offset, min(offset + PART_SIZE, asset.size)))


def whole(database: Database, universe: str, assets: Sequence[Asset]) -> list[bytes]:
    pieces = defaultdict(list)
    for content, chunk in chunks_of(database, universe, {each.content: each.size for each in assets}):
        pieces[content].append(chunk["data"] if chunk else b"")
    joined = {content: b"".join(pieces.pop(content)) for content in list(pieces)}
    for asset in assets:
        if len(joined.setdefault(asset.content, b"")) != asset.size:
            raise _damaged(asset)
    return [joined[each.content] for each in assets]


def chunks_of(database: Database, universe: str, sizes: Mapping[str, int]) -> Iterator[tuple[str, Row | None]]:
    """Of contents that have these sizes, each chunk in order, or None where it is missing."""
    places = (_Place(content, size, at) for content, size in sizes.items() for at in range(_chunks_in(size)))
    return ((place.content, chunk) for place, chunk in _fetched(database, universe, places, HEAVIEST_WRITE))


class _Place(NamedTuple):
    content: str
    size: int
    position: int

    @property
    def length(self) -> int:
        return min(CHUNK_SIZE, self.size - self.position * CHUNK_SIZE)


def _chunks_in(size: int) -> int:
    return -(-min(size, LARGEST_ASSET) // CHUNK_SIZE)


def _fetched(
    database: Database, universe: str, places: Iterable[_Place], heaviest: int
) -> Iterator[tuple[_Place, Row | None]]:
    for batch in _batches(places, lambda place: place.length, heaviest):
        rows = database.run(_CHUNKS, universe=universe, places=[[each.content, each.position] for each in batch])
        found = {(row["chunk"]["content"], row["chunk"]["position"]): row["chunk"] for row in rows}
        yield from ((place, found.get((place.content, place.position))) for place in batch)


def _damaged(asset: Asset) -> RefusedError:
    return refusal(ErrorCode.NOT_FOUND, f"Part of {quoted(asset.file_name)} is missing. See `canonry verify`.")


def _batches(items: Iterable[T], weigh: Callable[[T], int], heaviest: int = HEAVIEST_WRITE) -> Iterator[list[T]]:
    batch: list[T] = []
    weight = 0
    for item in items:
        batch.append(item)
        if (weight := weight + weigh(item)) >= heaviest or len(batch) == _LONGEST_BATCH:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch
