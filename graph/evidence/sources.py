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
from graph.store.database import Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe

_BY_DIGEST = statement("queries/sources/by_digest")
_CREATE = statement("queries/sources/create")
_ADD_PASSAGES = statement("queries/sources/add_passages")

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


def add_source(
    store: Store,
    viewer: Viewer,
    ref: str,
    title: str,
    texts: Sequence[str],
    *,
    secret: bool,
    locators: Sequence[str] | None = None,
    digest: str | None = None,
) -> Source:
    """Store each text as one passage, word for word. If a source has that digest already, return it."""
    viewer.must_keep("add sources")
    universe = require_universe(store, viewer, ref)
    given = _NewSource.read({"title": title, "passages": texts})
    uid = new_id("src")
    places = locators or [f"passage {position + 1}" for position in range(len(texts))]
    passages = [
        Passage(universe=universe.uid, uid=new_id("psg"), source=uid, position=position, text=text, locator=place)
        for position, (text, place) in enumerate(zip(texts, places, strict=True))
    ]

    def add(transaction: Transaction, locked: Universe) -> Source:
        for row in transaction.run(_BY_DIGEST, universe=universe.uid, digest=digest):
            return Source.from_row(row["source"])
        source = Source(
            universe=universe.uid,
            uid=uid,
            number=locked.serial,
            title=given.title,
            secret=secret,
            digest=digest,
            passage_count=len(passages),
            created_at=datetime.now(UTC),
        )
        transaction.run(_CREATE, source=source.to_row())
        rows = [passage.to_row() for passage in passages]
        transaction.run_batched(_ADD_PASSAGES, rows, universe=universe.uid, source=uid)
        return source

    return under_lock(store, universe.uid, add)
