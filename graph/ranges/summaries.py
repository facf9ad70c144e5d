"""Keeps summaries: those of sealed ranges with their lineage, and for each scene a rolling one that is only a cache."""

from collections.abc import Sequence
from datetime import UTC, datetime

from cypher.statements import statement
from graph.ids import derived_id, digest
from graph.ranges.models import Summary
from graph.ranges.reads import ViewedRange, require_range
from graph.store.database import Database, Store, Transaction
from graph.stories.models import Turn
from graph.universes.lock import under_lock
from graph.universes.models import Universe

_SAVE = statement("queries/ranges/save_summary")
_BY_ID = statement("queries/ranges/summary")


def add_summary(
    store: Store, viewed: ViewedRange, turns: Sequence[Turn], text: str, model: str | None, author: str | None
) -> ViewedRange:
    """It supersedes the range's newest, unless it says the same."""
    sealed = viewed.sealed

    def add(transaction: Transaction, universe: Universe) -> ViewedRange:
        now = require_range(transaction, universe.uid, sealed.uid)
        if (last := now.summary) and last.text == text:
            return now
        revision = last.revision + 1 if last else 1
        summary = _of(turns, derived_id("sum", sealed.uid, revision), text, model).but(
            range=sealed.uid, author=author, revision=revision, supersedes=last and last.uid
        )
        transaction.run(_SAVE, summary=summary.to_row())
        return ViewedRange(now.sealed, [summary, *now.summaries])

    return under_lock(store, sealed.universe, add)


def rolling_summary(database: Database, turns: Sequence[Turn]) -> Summary | None:
    """The cached one, if it is of just these turns as they read now."""
    rows = database.run(_BY_ID, universe=turns[0].universe, uid=derived_id("sum", turns[0].source))
    return next((Summary.from_row(row["summary"]) for row in rows if row["summary"]["digest"] == _digest(turns)), None)


def keep_rolling_summary(store: Store, turns: Sequence[Turn], text: str, model: str) -> None:
    summary = _of(turns, derived_id("sum", turns[0].source), text, model)
    under_lock(store, summary.universe, lambda transaction, _: transaction.run(_SAVE, summary=summary.to_row()))


def _of(turns: Sequence[Turn], uid: str, text: str, model: str | None) -> Summary:
    first = turns[0]
    return Summary(
        universe=first.universe,
        uid=uid,
        story=first.story,
        scene=first.source,
        start=first.position,
        stop=turns[-1].position + 1,
        digest=_digest(turns),
        text=text,
        model=model,
        created_at=datetime.now(UTC),
    )


def _digest(turns: Sequence[Turn]) -> str:
    return digest(*((each.uid, each.text) for each in turns))
