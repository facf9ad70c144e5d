"""One look over a universe, which opens at most one review and commits nothing."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from graph.access.viewer import Viewer
from graph.access.views import open_view
from graph.canon.records import Authority
from graph.canon.view import View
from graph.errors import ErrorCode, refusal
from graph.evidence.models import Passage
from graph.evidence.reads import passages_by_id
from graph.gate.docket import Docket
from graph.gate.models import Review
from graph.gate.proposal import Author
from graph.gate.staging import stage_review
from graph.reconciling.contradictions import find_contradictions
from graph.reconciling.findings import Concern, Finding
from graph.reconciling.merges import find_merges
from graph.reconciling.moves import find_moves
from graph.reconciling.precedents import Precedents
from graph.reconciling.renames import find_renames
from graph.reconciling.repeats import find_repeats
from graph.reconciling.sentences import read_sentences
from graph.reconciling.survey import Survey, read_records
from graph.store.database import Store, Transaction
from graph.universes.lock import under_lock
from graph.universes.models import Universe
from graph.universes.universes import require_universe

MOST_PROPOSED = 2_000

# It becomes the commit's message, which players may read, so it counts nothing.
_TITLE = "Reconciliation"
# Nothing of it is committed but by a keeper's decision.
_AUTHOR = Author("reconciliation", Authority.GM)


@dataclass(frozen=True)
class Reconciliation:
    review: Review | None
    proposed: Counter[Concern]
    # Found again, and still open in an earlier review.
    waiting: int
    # Past what one review takes.
    left_over: int


def reconcile(store: Store, viewer: Viewer, ref: str, concerns: Collection[str] | None = None) -> Reconciliation:
    viewer.must_keep("reconcile")
    universe = require_universe(store, viewer, ref)
    view = open_view(store, viewer, universe)
    survey = Survey(view, read_records(store, view))
    precedents = Precedents(store, universe.uid, survey.merged)
    found = list(_apart(_findings(store, view, survey, precedents, concerns or tuple(Concern)), precedents))
    new = [each for each in found if each.key not in precedents.waiting]
    docket, staged = _stage(store, viewer, universe, new[:MOST_PROPOSED])

    def save(transaction: Transaction, locked: Universe) -> None:
        since = Precedents(transaction, universe.uid, survey.merged, universe.serial)
        if any(each.key in since.waiting or each.key in since.decided for each in staged):
            raise refusal(ErrorCode.CONFLICT, "Another reconciliation has just proposed the same. See its review.")
        if docket:
            docket.save(transaction, locked)

    if docket:
        under_lock(store, universe.uid, save)
    counts = Counter(each.concern for each in staged)
    return Reconciliation(docket.review if docket else None, counts, len(found) - len(new), len(new[MOST_PROPOSED:]))


def _findings(
    store: Store, view: View, survey: Survey, precedents: Precedents, concerns: Collection[str]
) -> list[Finding]:
    def passages(uids: Sequence[str]) -> dict[str, Passage]:
        return {each.uid: each for each in passages_by_id(store, [(view, uid) for uid in uids]) if each}

    sentences = list(read_sentences(survey))
    passes = {
        Concern.CONTRADICTION: find_contradictions(survey, sentences, passages),
        Concern.REPEAT: find_repeats(survey),
        Concern.MOVE: find_moves(survey, sentences),
        Concern.RENAME: find_renames(survey),
        Concern.MERGE: find_merges(survey, precedents),
    }
    return [finding for concern, found in passes.items() if concern in concerns for finding in found]


def _apart(findings: Sequence[Finding], precedents: Precedents) -> Iterator[Finding]:
    """Those not yet decided that leave each other's grounds alone. The rest wait for the next reconciliation."""
    undecided = [each for each in findings if each.key not in precedents.decided]
    merging = {uid for each in undecided if each.concern is Concern.MERGE for uid in each.about}
    revised: set[str] = set()
    for finding in undecided:
        ((_, body),) = finding.change.items()
        rests_on = {*finding.about, *body.get("details", {}).get("dependsOn", ())}
        if body.get("entity") not in merging and revised.isdisjoint(rests_on):
            revised |= {body["claim"]} if "claim" in body else set()
            yield finding


def _stage(
    store: Store, viewer: Viewer, universe: Universe, findings: list[Finding]
) -> tuple[Docket | None, list[Finding]]:
    """Without those that the gate would refuse, such as the last of some moves that make a loop."""
    while findings:
        docket = stage_review(store, viewer, universe.uid, _TITLE, [each.change for each in findings], author=_AUTHOR)
        pairs = list(zip(findings, docket.changes, strict=True))
        sound = [each for each, change in pairs if change.preview["effect_count"] and "problems" not in change.preview]
        if len(sound) == len(findings):
            docket.review.is_reconciliation = True
            for finding, change in pairs:
                # What it rests on was read at this head, even if a commit has come since.
                docket.update(change, grounds=finding.grounds, finding=finding.key, basis=universe.head)
            return docket, findings
        findings = sound
    return None, []
