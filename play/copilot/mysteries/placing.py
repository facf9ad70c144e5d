"""Takes clues through the gate: into canon as secrets, and from there to those who find them."""

from collections.abc import Sequence

from graph.access.viewer import Viewer
from graph.canon.mentions import bind
from graph.errors import ErrorCode, listed, quoted, refusal
from graph.gate.models import Review
from graph.gate.staging import open_review
from graph.library.traits import EntityKind
from graph.mysteries.cases import MOST_CLUES, Case, ClueKind
from graph.mysteries.shelf import MYSTERIES
from graph.outlines.proposing import Link, part_called, propose, taken_down
from graph.store.database import Store
from play.copilot.mysteries.checking import investigators_of
from play.copilot.mysteries.clues import ClueStatus, Traced, is_told, traced, witnesses
from play.copilot.outlines.footing import Footing


def place_clues(
    store: Store, viewer: Viewer, universe: str, story: str, mystery: str, names: Sequence[str] | None = None
) -> Review | None:
    """In one review, those that are named or else all that are ready. None if canon already has them."""
    saved = taken_down(store, viewer, MYSTERIES, universe, story, mystery)
    case, footing = Case.read(saved.node.document), Footing.under(store, viewer, saved.view, MYSTERIES, [saved.node])
    _check_size(names, "clues")
    named = {each.name: each for each in (part_called(case.clues, name, "clue", "clues") for name in names or ())}
    links = []
    for each in (traced(footing, clue, ()) for clue in named.values() or case.clues):
        if (obstacle := _obstacle(each)) and named:
            raise refusal(ErrorCode.CONFLICT, f"{quoted(each.clue.name)} cannot be placed. {obstacle}", "clues")
        if not obstacle and (link := _placing(footing, each)):
            links.append(link)
    if not links:
        raise refusal(ErrorCode.CONFLICT, "No clue is ready to place. One needs a holder, and not to be placed yet.")
    title = f"Place {listed(quoted(each.name) for each in links)}"
    return propose(store, viewer, MYSTERIES, saved, title, links)


def _obstacle(found: Traced) -> str | None:
    if found.review:
        return f"It already waits in the review {found.review.uid}."
    if found.status is ClueStatus.RETCONNED:
        return "It was retconned. Give it new words first."
    if found.status is ClueStatus.LOST or not (found.holders or found.clue.kind is ClueKind.FLOATING):
        return found.reason
    return None if found.claim or found.clue.text else "Its secret is no longer in canon. Give it a text."


def _placing(footing: Footing, found: Traced) -> Link | None:
    clue, knowers = found.clue, [each.uid for each in witnesses(found.clue, found.holders)]
    if found.claim:
        untold = [uid for uid in knowers if not is_told(footing, found.claim, uid)]
        return Link("clues", clue.name, {"reveal": {"claim": found.claim.uid, "to": untold}}) if untold else None
    # It has no subject and does not name its holder: a witness to a death is not its victim, and may be a secret.
    involves, details = [each.uid for each in found.about if each.kind], {"visibility": "SECRET", "knownTo": knowers}
    fact = {"kind": "FACT", "text": clue.text, "involves": involves, "details": details}
    return Link("clues", clue.name, {"addClaim": fact}, "secret")


def discover_clue(
    store: Store, viewer: Viewer, universe: str, story: str, mystery: str, name: str, by: Sequence[str] | None = None
) -> Review:
    """A review that reveals it to the finders: by default, the investigators who are alive."""
    saved = taken_down(store, viewer, MYSTERIES, universe, story, mystery)
    case = Case.read(saved.node.document)
    footing = Footing.under(store, viewer, saved.view, MYSTERIES, [saved.node], *saved.story.cast)
    _check_size(by, "by")
    found = traced(footing, part_called(case.clues, name, "clue", "clue"), ())
    if (claim := footing.standing(found.clue.secret)) is None:
        raise refusal(ErrorCode.CONFLICT, f"{quoted(found.clue.name)} must be placed first. {found.reason}", "clue")
    finders = {each.uid: each.name for each in bind(store, saved.view, by or (), EntityKind.CHARACTER, "by")}
    finders = finders or {each.uid: each.name for each in investigators_of(footing, saved.story, case) if not each.fate}
    if not finders:
        raise refusal(ErrorCode.INVALID, "Say who found it, since the story has no living cast.", "by")
    if not (untold := [uid for uid in finders if not is_told(footing, claim, uid)]):
        raise refusal(ErrorCode.CONFLICT, f"It was already revealed to {listed(finders.values())}.", "by")
    title = f"{listed(finders[uid] for uid in untold)} found {quoted(found.clue.name)}"
    return open_review(store, viewer, saved.view.universe, title, [{"reveal": {"claim": claim.uid, "to": untold}}])


def _check_size(given: Sequence[str] | None, field: str) -> None:
    if given and len(given) > MOST_CLUES:
        raise refusal(ErrorCode.TOO_LARGE, f"{field} has {len(given):,} items; the limit is {MOST_CLUES}.", field)
