"""Tries a window's findings on the gate, so that the model can be told what to repair. Nothing is kept."""

import re
from collections.abc import Sequence

from graph.canon.audience import NOBODY
from graph.canon.records import Authority
from graph.canon.resolver import NO_SCENE
from graph.errors import ErrorCode, Problem
from graph.gate.draft import Draft
from graph.gate.planning import plan
from graph.gate.proposal import Author, Proposal
from graph.gate.step import Desk
from graph.ids import new_id
from graph.store.database import Database
from graph.tracker.briefing import Readership
from graph.tracker.changes import Binding, as_change
from nlp.tracking.values import Finding, Shape

_AUTHOR = Author("tracker", Authority.SOURCE)
_ID = re.compile(r"\b[a-z]{3}_[0-9a-f]{16}\b")
_ADVICE = {
    ErrorCode.UNKNOWN_ENTITY: "It names an entity that is not on record. Add an item for that, or use an n alias.",
    ErrorCode.AMBIGUOUS_ENTITY: "Several entities have that name. Use an n alias.",
}
_UNSAID = "It does not fit what is on record."


def judge(database: Database, readers: Readership, findings: Sequence[Finding]) -> list[str | None]:
    """In the readers' view, since the reasons go into a prompt. The review is staged in the keeper's."""
    binding = Binding(database, readers.view, readers, findings)
    tried = {at: bound for at, each in enumerate(findings) if (bound := binding.bound(each))}
    proposals = [Proposal(new_id("chg"), _as_tried(each), _AUTHOR) for each in tried.values()]
    outcomes = plan(Desk(Draft(database, readers.view), NO_SCENE), proposals)
    problems = {at: outcome.preview.problems for at, outcome in zip(tried, outcomes, strict=True)}
    return [_reason(readers, problems[at][0]) if problems.get(at) else None for at in range(len(findings))]


def _as_tried(finding: Finding) -> dict[str, dict[str, object]]:
    change = as_change(finding, NOBODY)
    if finding.shape is Shape.MEMORY:
        # Whether its owner can hold one is part of what is tried.
        change["addClaim"]["kind"] = Shape.MEMORY.value
    return change


def _reason(readers: Readership, problem: Problem) -> str:
    if problem.code in _ADVICE:
        return _ADVICE[problem.code]
    # The gate's own words may hold a name that only some of several readers know.
    return _UNSAID if len(readers.view.knowers) > 1 else _ID.sub("…", problem.message)
