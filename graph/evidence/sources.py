"""Stores sources."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.evidence.models import Passage, Source
from graph.ids import new_id
from graph.inputs import Input, Title
from graph.store.database import Database, Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe

_SAVE = statement("queries/sources/save")
_SAVE_PASSAGES = statement("queries/sources/save_passages")
_ALL_PASSAGES = statement("queries/sources/all_passages")

LONGEST_PASSAGE = 100_000
MOST_PASSAGES = 50_000


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("has an empty text")
    return text


class _NewSource(Input):
    title: Title
    passages: list[Annotated[str, StringConstraints(max_length=LONGEST_PASSAGE), AfterValidator(_not_blank)]] = Field(
        min_length=1, max_length=MOST_PASSAGES
    )


def add_source(store: Store, viewer: Viewer, ref: str, title: str, texts: Sequence[str], *, secret: bool) -> Source:
    """Store each text as one passage, word for word."""
    viewer.must_keep("add sources")
    universe = require_universe(store, viewer, ref).uid
    given = _NewSource.read({"title": title, "passages": texts})
    source = new_source(universe, given.title, secret=secret).but(passage_count=len(texts))
    passages = [
        Passage(
            universe=universe, uid=new_id("psg"), source=source.uid, position=at, text=text, locator=f"passage {at + 1}"
        )
        for at, text in enumerate(texts)
    ]

    def add(transaction: Transaction, locked: Universe) -> Source:
        source.number = locked.serial
        save_sources(transaction, [source], passages)
        return source

    return under_lock(store, universe, add)


def new_source(universe: str, title: str, *, secret: bool) -> Source:
    """It gets its number under the lock."""
    now = datetime.now(UTC)
    return Source(universe=universe, uid=new_id("src"), title=title, secret=secret, passage_count=0, created_at=now)


def save_sources(transaction: Transaction, sources: Sequence[Source], passages: Sequence[Passage] = ()) -> None:
    transaction.run_batched(_SAVE, [source.to_row() for source in sources])
    transaction.run_batched(_SAVE_PASSAGES, [passage.to_row() for passage in passages])


def all_passages(database: Database, sources: Sequence[Source]) -> dict[str, list[Passage]]:
    """By source, in order, and with those that are withdrawn."""
    answers = database.ask(_ALL_PASSAGES, [{"universe": each.universe, "source": each.uid} for each in sources])
    return {
        source.uid: [Passage.from_row(row["passage"]) for row in rows]
        for source, rows in zip(sources, answers, strict=True)
    }
