"""Prose against prose, judged by a model, on pairs that share a subject."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest

from graph.access.viewer import Viewer
from graph.canon.claims import Event
from graph.connections.consulting import Purpose, consult
from graph.contradictions.checking import Report, unsettled
from graph.contradictions.dossier import ANY, Dossier, Sieve
from graph.contradictions.findings import ContradictionRule, Finding
from graph.contradictions.scopes import Scope, horizon
from graph.contradictions.spans import Span, since, together
from graph.errors import ErrorCode, refusal
from graph.store.database import Store
from nlp.contradicting import PAIRS_A_CALL, REPLY_TOKENS, Pair, Statement, excerpt, judge
from nlp.names import words

USUAL_PAIRS, MOST_PAIRS = 50, 500

# A memory may be mistaken, so it contradicts nothing.
_PROSE = Sieve(FACT=ANY, CONTEXT=ANY, EVENT=ANY, AXIOM=ANY)
# Each claim is paired with the likest few among so many others of its subject, newest first.
_LIKEST, _MOST_COMPARED = 5, 200
_STEM = 5


@dataclass(frozen=True)
class Reading:
    report: Report
    checked: int
    left: int


def read_prose(store: Store, viewer: Viewer, scope: Scope, connection: str | None, pairs: int, skip: int) -> Reading:
    viewer.must_keep("have a model look for contradictions")
    if not 1 <= pairs <= MOST_PAIRS:
        code = ErrorCode.INVALID if pairs < 1 else ErrorCode.TOO_LARGE
        raise refusal(code, f"pairs must be between 1 and {MOST_PAIRS}, not {pairs}.", "pairs")
    if skip < 0:
        raise refusal(ErrorCode.INVALID, "skip cannot be negative.", "skip")
    dossier = scope.open(store, _PROSE)
    ranked = _pairs(dossier)
    chosen = ranked[skip : skip + pairs]
    settled = dossier.settled({other.claim.uid for _, _, other in chosen})
    asked = [each for each in chosen if frozenset((each[1].claim.uid, each[2].claim.uid)) not in settled]
    dossier.entities(uid for uid, _, _ in asked)
    found = []
    with consult(store, viewer, scope.view.universe, Purpose.CONTRADICTIONS, connection) as consultation:
        for batch in (asked[at : at + PAIRS_A_CALL] for at in range(0, len(asked), PAIRS_A_CALL)):
            shown = [Pair(dossier.name(uid), _shown(dossier, a, b), _shown(dossier, b, a)) for uid, a, b in batch]
            for at, reason in judge(consultation.exchange(REPLY_TOKENS), shown).items():
                _, one, other = batch[at]
                found.append(Finding(ContradictionRule.PROSE, one.claim, other.claim, reason, since(one, other)))
    return Reading(Report.of(dossier, unsettled(dossier, found)), len(chosen), len(ranked[skip + pairs :]))


def _pairs(dossier: Dossier) -> list[tuple[str, Span, Span]]:
    """Each with its subject. Those that share the most of their rarer words come first."""
    leads = dossier.leads(_PROSE)
    examined = {each.uid for each in leads}
    scores: dict[tuple[str, Span, Span], float] = {}
    for uid, claims in dossier.about((uid for each in leads for uid in each.entities[:1]), _PROSE).items():
        own = (each for each in claims if each.entities[0] == uid)
        spans = [each for each in dossier.spans(own) if each.start <= horizon(dossier.view)]
        spans.sort(key=lambda each: -each.claim.order)
        for score, one, other in _likest(spans, examined) if spans[1:] else ():
            older, newer = sorted((one, other), key=lambda each: each.claim.order)
            scores[uid, older, newer] = score
    return sorted(scores, key=lambda pair: (-scores[pair], -pair[2].claim.order, -pair[1].claim.order))


def _likest(spans: Sequence[Span], examined: set[str]) -> Iterator[tuple[float, Span, Span]]:
    stems = {each: {word[:_STEM] for word in words(str(each.claim.text))} for each in spans}
    counts = Counter(stem for its in stems.values() for stem in its)

    def likeness(one: Span, other: Span) -> float:
        shared = sum(1 / counts[stem] for stem in sorted(stems[one] & stems[other]))
        return float(shared / (1 + len(stems[one]) * len(stems[other])) ** 0.5)

    for at, span in enumerate(spans):
        if span.claim.uid in examined:
            near = spans[max(0, at - _MOST_COMPARED // 2) :][:_MOST_COMPARED]
            scored = (
                (likeness(span, each), span, each) for each in near if each is not span and _may_clash(span, each)
            )
            yield from nlargest(_LIKEST, scored, key=lambda each: each[0])


def _may_clash(one: Span, other: Span) -> bool:
    """What held at different times is a change. Two events may always be two tellings of one."""
    if isinstance(one.claim, Event) and isinstance(other.claim, Event):
        return True
    for event, lasting in ((one, other), (other, one)):
        if isinstance(event.claim, Event):
            return lasting.start <= event.sure and event.start < lasting.end and lasting.is_end_dated
    return together(one, other) is not None


def _shown(dossier: Dossier, span: Span, beside: Span) -> Statement:
    claim = span.claim
    dates = (dossier.reckoning.show(each) if each else None for each in (claim.date, claim.end_date))
    return Statement(claim.kind.lower(), excerpt(str(claim.text), str(beside.claim.text)), *dates)
