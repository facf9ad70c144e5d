"""Brings search up to date with what was committed and stored. None of it runs under a universe's lock.

Records are only ever added, and an edited source or turn takes a new number, so a bookmark says all there is to
know of what has been read. Every step can be repeated, by this process or another, to no ill effect.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from cypher.statements import Statement, statement
from graph.access.viewer import Viewer
from graph.ids import digest
from graph.right_of_way import giving_way
from graph.search.embedder import find_embedder
from graph.search.models import Embedding, SearchBookmark, SearchEntry
from graph.search.terms import index_words
from graph.search.vectors import INDEXED_DIMENSIONS, indexed_form
from graph.store.database import BATCH, Row, Store, Transaction
from graph.universes.models import Universe
from graph.universes.universes import require_universe
from nlp.embeddings import Embedder
from nlp.progress import Progress, silent

_BOOKMARKS = statement("queries/search/bookmarks")
_MOVE_BOOKMARK = statement("queries/search/move_bookmark")
_NEXT_RECORDS = statement("queries/search/next_records")
_NEXT_PASSAGES = statement("queries/search/next_passages")
_NEXT_TURNS = statement("queries/search/next_turns")
_ADD_ENTRIES = statement("queries/search/add_entries")
_EMBEDDED = statement("queries/search/embedded")
_ADD_EMBEDDINGS = statement("queries/search/add_embeddings")
_FORGET = statement("queries/search/forget")

WORDS = "words"
# Each batch is about a second's work.
_ENTRY_BATCH, _EMBEDDING_BATCH = 2_000, 100


def model_reader(model: str) -> str:
    return f"model {model}"


@dataclass(frozen=True)
class _Reader:
    name: str
    batch: int
    # Makes from a batch of texts the rows that `save` stores.
    derive: Callable[[Sequence[Row]], list[Row]]
    save: Statement


@dataclass(frozen=True)
class _Goal:
    """The last commit, source and turn's serial to read."""

    commit: int
    source: int
    serial: int

    def is_beyond(self, at: SearchBookmark) -> bool:
        return at.commit <= self.commit or at.source <= self.source or at.serial <= self.serial


def catch_up(
    store: Store,
    universe: str,
    head: int,
    embedder: Embedder | None,
    seconds: float = math.inf,
    progress: Progress = silent,
) -> bool:
    """Index every passage and turn, and the records up to a commit, words first. False if time ran out."""
    deadline, done = time.monotonic() + seconds, 0
    readers = [_Reader(WORDS, _ENTRY_BATCH, _entries, _ADD_ENTRIES)]
    if embedder:
        embed = partial(_embeddings, store, universe, embedder)
        readers.append(_Reader(model_reader(store.settings.embedding_model), _EMBEDDING_BATCH, embed, _ADD_EMBEDDINGS))
    # Two threads would only embed the same batch twice. Taking turns by the batch lets each stop in time.
    turn = store.queue(f"{universe}/search")
    (seen,) = store.run(_BOOKMARKS, universe=universe)
    goal = _Goal(head, seen["newest_source"], seen["newest_turn"])
    for reader in readers:
        bookmark = _bookmark(seen, universe, reader)
        while goal.is_beyond(bookmark):
            left = deadline - time.monotonic()
            if left <= 0 or not turn.acquire(timeout=-1 if left == math.inf else left):
                return False
            try:
                bookmark, read = _advance(store, universe, reader, goal)
            finally:
                turn.release()
            progress("Indexing for search", done := done + read * (reader is readers[-1]), None)
    return True


def index_now(store: Store, universe: str, head: int = 0, progress: Progress = silent) -> None:
    """For a writer that promises to return with its work searchable: by meaning too, if the model can be had."""
    catch_up(store, universe, head, find_embedder(store.settings, progress), progress=progress)


@contextmanager
def indexing_meanwhile(store: Store, universe: str) -> Iterator[Callable[[], None]]:
    """Gives a call that has another thread index the passages stored so far, until the block ends."""
    stop = threading.Event()

    @giving_way()
    def work() -> None:
        # Whatever goes wrong here does so again in the `index_now` that follows, where it is reported.
        with suppress(Exception):
            embedder = find_embedder(store.settings)
            while not stop.is_set() and not catch_up(store, universe, 0, embedder, seconds=0.5):
                pass

    with ThreadPoolExecutor(1, "indexing") as pool:

        def begin() -> None:
            pool.submit(work)

        try:
            yield begin
        finally:
            stop.set()


def rebuild_search(store: Store, viewer: Viewer, ref: str, progress: Progress = silent) -> Universe:
    """Delete all that was derived from a universe, and derive it anew."""
    viewer.must_keep("rebuild search")
    universe = require_universe(store, viewer, ref)
    with store.queue(f"{universe.uid}/search"):
        while store.write(lambda deleting: deleting.run(_FORGET, universe=universe.uid, rows=BATCH))[0]["deleted"]:
            pass
    index_now(store, universe.uid, universe.head, progress)
    return universe


def _bookmark(seen: Row, universe: str, reader: _Reader) -> SearchBookmark:
    stored: Row = next((row for row in seen["bookmarks"] if row["reader"] == reader.name), {})
    return SearchBookmark.from_row({"universe": universe, "reader": reader.name} | stored)


def _advance(store: Store, universe: str, reader: _Reader, goal: _Goal) -> tuple[SearchBookmark, int]:
    """Take the next batch. Gives the bookmark after it, and how many texts it had."""
    at = _bookmark(store.run(_BOOKMARKS, universe=universe)[0], universe, reader)
    batch = {"universe": universe, "rows": reader.batch}
    if at.commit <= goal.commit:
        texts = store.run(_NEXT_RECORDS, commit=at.commit, record=at.record, head=goal.commit, **batch)
        end: Row = {"commit": goal.commit + 1, "record": ""}
    elif at.source <= goal.source:
        texts = store.run(_NEXT_PASSAGES, source=at.source, position=at.position, newest=goal.source, **batch)
        end = {"source": goal.source + 1, "position": -1}
    elif at.serial <= goal.serial:
        texts = store.run(_NEXT_TURNS, serial=at.serial, turn=at.turn, newest=goal.serial, **batch)
        end = {"serial": goal.serial + 1, "turn": ""}
    else:
        return at, 0
    place, rows = texts[-1]["bookmark"] if len(texts) == reader.batch else end, reader.derive(texts)

    def save(transaction: Transaction) -> None:
        # The bookmark comes first, so that two processes queue for it rather than deadlock among the rows.
        transaction.run(_MOVE_BOOKMARK, universe=universe, reader=reader.name, place=place)
        transaction.run_batched(reader.save, rows)

    store.write(save)
    return at.but(**place), len(texts)


def _entries(texts: Sequence[Row]) -> list[Row]:
    return [
        SearchEntry(words=index_words(each["text"]), digest=digest(each["text"]), **each["entry"]).to_row()
        for each in texts
    ]


def _embeddings(store: Store, universe: str, embedder: Embedder, texts: Sequence[Row]) -> list[Row]:
    model = store.settings.embedding_model
    wanted = {digest(each["text"]): each["text"] for each in texts}
    for row in store.run(_EMBEDDED, universe=universe, model=model, digests=list(wanted)) if wanted else ():
        del wanted[row["digest"]]
    return [
        Embedding(
            universe=universe,
            model=model,
            digest=key,
            vector=indexed_form(vector),
            whole=None if len(vector) == INDEXED_DIMENSIONS else vector,
        ).to_row()
        for key, vector in zip(wanted, embedder.embed(list(wanted.values())), strict=True)
    ]
