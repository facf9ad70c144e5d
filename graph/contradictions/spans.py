"""When claims hold. A date is an interval, so two claims clash only if they do wherever in it they fall."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from graph.canon.claims import Claim
from graph.gate.draft import Draft
from graph.time.times import BEGINNING, END_OF_TIME

# A claim is held against no more than this many that hold with it, so that findings do not grow as a square.
MOST_RIVALS = 20


@dataclass(frozen=True, eq=False)
class Span:
    claim: Claim
    # The first and the last instant at which it may have begun.
    start: int
    sure: int
    # When it ends or the next in its slot begins, and whether that has a date.
    end: int
    is_end_dated: bool
    # The dated end that it was given itself, whatever came next in its slot.
    stated_end: int | None

    @property
    def position(self) -> tuple[int, int]:
        return self.start, self.claim.order

    def follows(self, other: "Span") -> bool:
        """Whether it surely began later. What has no date comes after all that was recorded by its moment."""
        if self.start > other.sure:
            return True
        return not self.claim.date and self.start >= other.start and self.claim.order > other.claim.order


def start_of(claim: Claim) -> int:
    return BEGINNING if claim.moment is None else claim.moment


def spans_of(draft: Draft, claims: Iterable[Claim]) -> list[Span]:
    """In the order of the story. With any claim of a slot, give all of that slot."""
    reckoning, spans = draft.clock.reckoning, []
    successors: dict[str | None, Claim] = {}
    for claim in sorted(claims, key=lambda each: (each.sequence or "", each.order), reverse=True):
        ends = [(BEGINNING if each.moment is None else each.moment, bool(each.date)) for each in draft.endings(claim)]
        ends += [] if claim.ends is None else [(claim.ends, True)]
        own, is_stated = min(ends, default=(END_OF_TIME, False))
        if claim.slot:
            if later := successors.get(claim.slot):
                ends.append((start_of(later), bool(later.date)))
            successors[claim.slot] = claim
        start, date = start_of(claim), claim.date
        sure = reckoning.end(date) - 1 if date else start
        spans.append(Span(claim, start, sure, *min(ends, default=(END_OF_TIME, True)), own if is_stated else None))
    return sorted(spans, key=lambda span: span.position)


def together(*spans: Span) -> int | None:
    """An instant at which all surely hold. What gave way at no stated date may have done so at any."""
    at = max(span.sure for span in spans)
    return at if all(at < span.end and span.is_end_dated for span in spans) else None


def since(*spans: Span) -> int:
    return max(span.start for span in spans)


def meetings(spans: Iterable[Span]) -> Iterator[tuple[Span, Span]]:
    """The pairs that hold together, from spans in the order of the story."""
    holding: deque[Span] = deque(maxlen=MOST_RIVALS)
    for span in spans:
        if together(span) is not None:
            holding = deque((each for each in holding if each.end > span.start), MOST_RIVALS)
            yield from ((each, span) for each in holding if together(each, span) is not None)
            holding.append(span)
