"""What a keeper rejected from one run over a text is not proposed by the next."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from cypher.statements import statement
from graph.gate.models import Change
from graph.store.database import Database
from graph.stories.models import WITHDRAWN
from graph.tracker.changes import ChangeInput
from graph.tracker.models import TrackerRun
from graph.tracker.runs import runs_of

_REJECTED = statement("queries/tracker/rejected")


def without_rejected(database: Database, run: TrackerRun, inputs: Iterable[ChangeInput]) -> list[ChangeInput]:
    reviews = [uid for each in runs_of(database, run.universe, run.source) for uid in each.reviews]
    rows = database.run(_REJECTED, reviews=reviews, withdrawn=WITHDRAWN) if reviews else []
    changes = (Change.from_row(row["change"]) for row in rows)
    rejected = {_gist(each) for change in changes for each in (change.input, _pinned(change))}
    return [each for each in inputs if _gist(each) not in rejected]


def _pinned(change: Change) -> ChangeInput:
    """As it would be proposed today, when the entities that were new then have ids."""
    ((name, body),) = change.input.items()
    pins = {} if name == "createEntity" else change.pins or {}
    ids = {field: pins[field] for field in body if field in pins}
    if "involves" in body:
        ids["involves"] = [pins.get(f"involves.{at}", each) for at, each in enumerate(body["involves"] or ())]
    return {name: body | ids}


def _gist(change: Mapping[str, Any]) -> str:
    """What it says, and of which passage: the same state may well be true later in a history."""
    ((name, body),) = change.items()
    cited = [] if name == "createEntity" else (body.get("details") or {}).get("evidence") or []
    said = {field: value for field, value in body.items() if field != "details"}
    return json.dumps([name, said, [each.get("id") for each in cited]], sort_keys=True).casefold()
