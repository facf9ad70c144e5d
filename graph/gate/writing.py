"""Turns a draft into a commit. Nothing else writes canon records."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache

from cypher.statements import CANON, canon_version, statement
from graph.canon.claims import Claim
from graph.canon.records import EntityRecord, Record
from graph.gate.draft import Draft, Effect
from graph.gate.models import Commit, Review
from graph.gate.projection import Projection
from graph.gate.seals import closing, opening, seal
from graph.store.database import BATCH, Transaction

_COMMIT = statement(f"{CANON}/commit")
_CLOSE = statement(f"{CANON}/close")
IDENTIFY = statement(f"{CANON}/identify")
_CANONIZE = statement(f"{CANON}/canonize")
SUPERSEDE = statement(f"{CANON}/supersede")
_RETCON = statement(f"{CANON}/retcon")
_MERGE = statement(f"{CANON}/merge")


@cache
def _labels(kind: str) -> list[str]:
    return Record.CLASSES[kind].inherited_labels()


def write_commit(
    transaction: Transaction, draft: Draft, effects: Sequence[Effect], review: Review, author: str
) -> Commit | None:
    """Write what the draft changes, under the universe's lock. None if that is nothing."""
    if not effects:
        return None
    projection = Projection(draft, effects)
    closed = [before for before, _ in effects if before]
    opened = [after for _, after in effects if after]
    entities = [record for record in opened if isinstance(record, EntityRecord)]
    slotted = [claim for claim in (*closed, *opened) if isinstance(claim, Claim) and claim.slot]
    places = {(claim.slot, claim.sequence) for claim in slotted if not draft.is_alone(claim)}
    universe, number = draft.view.universe, draft.number
    rows = [record.to_row() for record in opened]
    commit = Commit(
        universe=universe,
        number=number,
        message=review.title,
        author=author,
        review=review.uid,
        statements=canon_version(),
        created_at=datetime.now(UTC),
        clock=draft.clock.now,
        seal=seal([*map(opening, rows), *(closing(record.uid, record.since) for record in closed)]),
    )

    run = transaction.run_batched
    run(
        _CLOSE,
        [{"uid": record.uid, "since": record.since} for record in closed],
        universe=universe,
        commit=number,
    )
    run(IDENTIFY, [record.uid for record in entities if record.uid not in draft.stored], universe=universe)
    projection.apply(transaction)
    labelled = [{"labels": _labels(row["kind"]), "properties": row} for row in rows]
    run(_CANONIZE, labelled[:-BATCH])
    transaction.run(
        _COMMIT,
        universe=universe,
        commit=number,
        properties=commit.to_row(),
        rows=labelled[-BATCH:],
        drawn=projection.drawn,
    )
    run(SUPERSEDE, [{"slot": slot, "sequence": at} for slot, at in places], universe=universe, commit=number)
    run(_MERGE, [record.uid for record in entities if record.merged_into], universe=universe, commit=number)
    retconned = [
        after.uid
        for before, after in effects
        if isinstance(after, Claim) and after.retconned and not getattr(before, "retconned", False)
    ]
    run(_RETCON, retconned, universe=universe, commit=number)
    return commit
