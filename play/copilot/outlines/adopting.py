"""Proposes that a milestone or an ending has come to pass."""

from graph.access.viewer import Viewer
from graph.errors import ErrorCode, quoted, refusal
from graph.gate.details import Visibility
from graph.gate.models import Review
from graph.outlines.arcs import Arc, Ending
from graph.outlines.proposing import Link, part_called, propose, taken_down
from graph.outlines.shelves import OUTLINES
from graph.store.database import Store
from play.copilot.outlines.footing import Footing


def adopt(store: Store, viewer: Viewer, universe: str, story: str, outline: str, name: str) -> Review | None:
    """Its event and its changes, as a review. The check only advises, so even a closed one can be adopted."""
    saved = taken_down(store, viewer, OUTLINES, universe, story, outline)
    arc, footing = Arc.read(saved.node.document), Footing.under(store, viewer, saved.view, OUTLINES, [saved.node])
    step = part_called([*arc.milestones, *arc.endings], name, "milestone or ending", "step")
    if footing.standing(step.claim):
        raise refusal(ErrorCode.CONFLICT, f"{quoted(step.name)} is already in canon.", "step")
    if review := footing.review(step.review, step.claim):
        raise refusal(ErrorCode.CONFLICT, f"{quoted(step.name)} already waits in the review {review.uid}.", "step")
    text = step.event or step.description or step.name
    event = {
        "kind": "EVENT",
        "text": text,
        "involves": [each.uid for each in footing.figures(step.needs) if each.kind],
        "details": {"visibility": Visibility.SECRET.value if step.is_secret else Visibility.PUBLIC.value},
    }
    parts = "endings" if isinstance(step, Ending) else "milestones"
    links = [Link(parts, step.name, {"addClaim": event}, "claim"), *(Link(parts, step.name, it) for it in step.changes)]
    return propose(store, viewer, OUTLINES, saved, f"{arc.title}: {step.name}", links)
