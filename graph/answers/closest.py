"""What search finds for a question. None of it is an answer."""

from collections.abc import Iterable

from graph.answers.answer import Citation
from graph.answers.inquiry import Inquiry
from graph.canon.claim_reads import Viewed
from graph.canon.view import View
from graph.search.models import SearchTarget
from graph.search.searching import SearchMode, search
from graph.store.database import Store

_NEAR, _CLAIMS, _PASSAGES = 2, 3, 3
_CANDIDATES = 20
CANON = (SearchTarget.CLAIMS, SearchTarget.ENTITIES)
EVIDENCE = (SearchTarget.PASSAGES, SearchTarget.TURNS)


def retrieved_claims(store: Store, view: View, text: str, most: int = _CANDIDATES) -> list[Viewed]:
    """Those that share the question's words, one of which may say the answer."""
    hits = search(store, view, text, SearchMode.KEYWORD, [SearchTarget.CLAIMS], most)
    return [hit.claim for hit in hits if hit.claim]


def retrieved(store: Store, view: View, text: str, targets: Iterable[SearchTarget], most: int) -> list[Citation]:
    hits = search(store, view, text, SearchMode.HYBRID, frozenset(targets), most)
    return [Citation(hit.text, hit.claim, hit.entity, hit.passage, hit.turn) for hit in hits]


def closest(store: Store, inquiry: Inquiry, text: str) -> list[Citation]:
    """Claims that nearly answered, then claims and passages from search."""
    near = [Citation(line.text, line.citations[0].claim) for line in inquiry.lines(inquiry.near[:_NEAR])]
    claims = once([*near, *retrieved(store, inquiry.view, text, [SearchTarget.CLAIMS], _CLAIMS)])
    return [*claims[:_CLAIMS], *retrieved(store, inquiry.view, text, EVIDENCE, _PASSAGES)]


def once(citations: Iterable[Citation]) -> list[Citation]:
    first: dict[str, Citation] = {}
    for each in citations:
        first.setdefault(each.key, each)
    return list(first.values())
