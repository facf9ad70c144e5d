"""Takes a file in as it arrives, a few chunks at a time."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from graph.access.viewer import Viewer
from graph.assets.contents import HEAVIEST_WRITE, Content, chunked, too_large, with_digests, write_ahead
from graph.assets.media import SNIFFED, media_type
from graph.assets.models import CHUNK_SIZE, LARGEST_ASSET, AssetRole, Upload
from graph.assets.storing import save_assets
from graph.assets.sweeping import KEPT, delete_assets, delete_contents
from graph.errors import ErrorCode, quoted, refusal
from graph.ids import new_id
from graph.inputs import Input
from graph.store.database import Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe

_log = logging.getLogger("canonry")


def _names_a_file(name: str) -> str:
    if any(character < " " or character == "\x7f" for character in name):
        raise ValueError("contains a control character")
    if not name.rpartition("/")[2].strip(". "):
        raise ValueError("is not the name of a file")
    return name


FileName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1_000), AfterValidator(_names_a_file)
]


class _Named(Input):
    name: FileName


class Receiver:
    """Making one checks all that can be checked before a byte is read. Then `take`, and `finish` or `abandon`."""

    def __init__(self, store: Store, viewer: Viewer, ref: str, name: str, announced: int = 0) -> None:
        viewer.must_keep("upload files")
        self._store, self._universe = store, require_universe(store, viewer, ref).uid
        self._name = _Named.read({"name": name}).name
        if announced > LARGEST_ASSET:
            raise too_large(self._name)
        self._content, self._hash, self._began = new_id("cnt"), hashlib.sha256(), datetime.now(UTC)
        self._size, self._written, self._start, self._rest = 0, 0, b"", b""

    def take(self, data: bytes) -> None:
        self._size += len(data)
        if self._size > LARGEST_ASSET:
            raise too_large(self._name)
        self._hash.update(data)
        self._start += data[: SNIFFED - len(self._start)]
        waiting = self._rest + data
        full = len(waiting) // CHUNK_SIZE * CHUNK_SIZE
        self._write(waiting[:full])
        self._rest = waiting[full:]

    def finish(self) -> Upload:
        if not self._size:
            raise refusal(ErrorCode.INVALID, f"{quoted(self._name)} is empty.")
        if datetime.now(UTC) - self._began > KEPT / 2:
            # A sweep could take its chunks for leftovers.
            raise refusal(ErrorCode.INVALID, f"{quoted(self._name)} took over twelve hours to arrive.")
        self._write(self._rest)
        own = Content(self._content, self._hash.hexdigest(), self._size, media_type(self._start))

        def add(transaction: Transaction, locked: Universe) -> Upload:
            content = next(map(Content.of, with_digests(transaction, locked.uid, [own.digest])), own)
            upload = Upload(
                universe=locked.uid,
                uid=new_id("upl"),
                number=locked.serial,
                position=0,
                name=self._name,
                role=AssetRole.OTHER,
                secret=True,
                created_at=datetime.now(UTC),
                **asdict(content),
            )
            save_assets(transaction, [upload])
            return upload

        # A write that seems to fail may have been made, so from here on only a sweep may delete the chunks.
        self._written = 0
        upload = under_lock(self._store, self._universe, add)
        if upload.content != self._content:
            delete_contents(self._store, self._universe, [self._content])
        return upload

    def abandon(self) -> None:
        try:
            delete_contents(self._store, self._universe, [self._content] if self._written else [])
        except Exception:
            _log.warning("Part of an upload is left for the next sweep", exc_info=True)

    def _write(self, data: bytes) -> None:
        first, self._written = self._written // CHUNK_SIZE, self._written + len(data)
        write_ahead(self._store, self._universe, chunked(self._universe, self._content, data, first))


@contextmanager
def briefly_uploaded(store: Store, viewer: Viewer, universe: str, name: str, data: bytes) -> Iterator[Upload]:
    """For bytes that came in a request, and are gone again unless an asset takes them meanwhile."""
    receiver = Receiver(store, viewer, universe, name, len(data))
    for start in range(0, len(data), HEAVIEST_WRITE):
        receiver.take(data[start : start + HEAVIEST_WRITE])
    upload = receiver.finish()
    try:
        yield upload
    finally:
        unheld = under_lock(store, universe, lambda transaction, _: delete_assets(transaction, universe, [upload]))
        delete_contents(store, universe, unheld)
