"""Reads and edits a universe's retention policy, and reads its log."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Field

from cypher.statements import statement
from graph.access.viewer import Viewer
from graph.inputs import Input
from graph.paging import Page, Slice, counted_pages
from graph.retention.models import Pruning, RetentionPolicy
from graph.store.database import Database, Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe

_POLICY = statement("queries/retention/policy")
_SAVE = statement("queries/retention/save_policy")
_LOG_PAGE = statement("queries/retention/log_page")

MOST_DAYS = 36_500
_Days = Annotated[int, Field(ge=0, le=MOST_DAYS)]


class _Edit(Input):
    discarded_review_days: _Days | None = None
    unused_source_days: _Days | None = None
    archived_story_days: _Days | None = None
    removed_asset_days: _Days | None = None
    derived_data_days: _Days | None = None


def stored_policy(database: Database, universe: str) -> RetentionPolicy:
    """A universe that never had one keeps everything."""
    rows = database.run(_POLICY, universe=universe)
    return RetentionPolicy.from_row(rows[0]["policy"]) if rows else RetentionPolicy(universe=universe)


def save_policy(transaction: Transaction, policy: RetentionPolicy) -> RetentionPolicy:
    transaction.run(_SAVE, policy=policy.to_row())
    return policy


def read_policy(database: Database, viewer: Viewer, universe: str) -> RetentionPolicy:
    viewer.must_keep("read the retention policy")
    return stored_policy(database, universe)


def edit_policy(store: Store, viewer: Viewer, ref: str, raw: Mapping[str, Any]) -> RetentionPolicy:
    viewer.must_keep("edit the retention policy")
    universe = require_universe(store, viewer, ref)
    ages = _Edit.read(raw, "input").given()

    def edit(transaction: Transaction, locked: Universe) -> RetentionPolicy:
        policy = stored_policy(transaction, locked.uid).but(author=viewer.name, created_at=datetime.now(UTC), **ages)
        # Runs stop watching the models with that age, and what they had seen would go stale.
        return save_policy(transaction, policy.but(idle_since=None) if policy.derived_data_days is None else policy)

    return under_lock(store, universe.uid, edit)


def log_pages(database: Database, asks: Sequence[tuple[Viewer, str, Page]]) -> list[tuple[Slice[Pruning], int]]:
    for viewer, _, _ in asks:
        viewer.must_keep("read the retention log")
    questions = [({"universe": universe}, page) for _, universe, page in asks]
    return counted_pages(database, _LOG_PAGE, questions, Pruning.from_row)
