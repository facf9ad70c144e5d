"""One search, from the text that was typed to its hits."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from enum import StrEnum
from typing import TypeVar

from graph.canon.entity_reads import entities_by_name
from graph.canon.resolver import is_lookup
from graph.canon.view import View
from graph.paging import check_size
from graph.search.background import is_far_behind
from graph.search.embedder import find_embedder, require_embedder
from graph.search.found import Found, Scores
from graph.search.hits import Hit, hits_of
from graph.search.indexing import catch_up
from graph.search.keywords import Keywords, by_names, with_words
from graph.search.meanings import LEAST, MOST_SENTENCES, by_meaning, by_sentence
from graph.search.models import SearchTarget
from graph.search.neighbours import lines_around
from graph.search.prefixes import by_prefix
from graph.search.ranking import IN_SEQUENCE, best, fused, in_context, scaled
from graph.search.scope import UNFILTERED, Scope, SearchFilter, scope_of
from graph.search.snippets import Sought
from graph.search.terms import terms_of, unfinished
from graph.store.database import Store
from nlp.embeddings import Embedder
from nlp.names import name_key, words

# How long a search may spend indexing what is new before it answers from what is indexed.
PATIENCE_SECONDS = 10.0
_QUICK_PATIENCE_SECONDS = 2.0
_LONGEST_TEXT = 2_000
_FEWEST_CANDIDATES = 200
_FEWEST_IN_CONTEXT = 30

T = TypeVar("T")

_threads = ThreadPoolExecutor(32, "searching")


class SearchMode(StrEnum):
    HYBRID = "HYBRID"
    KEYWORD = "KEYWORD"
    SEMANTIC = "SEMANTIC"


def search(
    store: Store,
    view: View,
    text: str,
    mode: SearchMode,
    targets: Collection[SearchTarget],
    first: int,
    where: SearchFilter = UNFILTERED,
    prefix: bool = False,
) -> list[Hit]:
    """With `prefix`, the text is still being typed, and is matched by its words whatever the mode."""
    check_size(first)
    scope = scope_of(store, view, targets, where)
    # Half a surrogate pair is no text that a model or a database takes.
    text = text.strip()[:_LONGEST_TEXT].encode(errors="ignore").decode()
    if not (first and scope.targets and words(text)):
        return []
    embedder = None if prefix else _embedder(store, mode)
    catch_up(
        store, view.universe, view.head, None if is_far_behind(store, view.universe) else embedder, PATIENCE_SECONDS
    )

    exact = _aside(_named_exactly, store, scope, text)
    if prefix:
        scores, sought = by_prefix(store, scope, text, first), Sought(tuple(terms_of(text)), unfinished(text)[1])
    else:
        keywords, scores = _ranked(store, scope, text, mode, first, embedder)
        sought = Sought((*terms_of(text), *keywords.aliases))
    hits = hits_of(store, view, best(scores, exact.result(), first))
    return [replace(hit, sought=sought) for hit in hits]


def quick_search(
    store: Store, view: View, text: str, targets: Collection[SearchTarget], most: int, least: float
) -> Scores:
    """By meaning alone, at a cost that does not grow with the universe. It never waits long for indexing."""
    embedder, text = require_embedder(store.settings), text.encode(errors="ignore").decode()
    if not is_far_behind(store, view.universe):
        catch_up(store, view.universe, view.head, embedder, _QUICK_PATIENCE_SECONDS)
    (vector,) = embedder.embed([text])
    cosines = by_meaning(store, scope_of(store, view, targets, UNFILTERED), vector, most, least, is_quick=True)
    return best({found: cosine for found, cosine in cosines.items() if cosine >= least}, (), most)


def _ranked(
    store: Store, scope: Scope, text: str, mode: SearchMode, first: int, embedder: Embedder | None
) -> tuple[Keywords, Scores]:
    vector = embedder.embed([text])[0] if embedder else None
    nearest = _aside(by_meaning, store, scope, vector, max(first, _FEWEST_CANDIDATES)) if vector else None
    keywords = by_names(store, scope, text)
    # By meaning, words only choose which claims to embed, if there are too many.
    if mode is not SearchMode.SEMANTIC or len(keywords.structured) > MOST_SENTENCES:
        keywords = with_words(store, scope, text, keywords)
    by_words = keywords.scores()
    if mode is SearchMode.KEYWORD:
        return keywords, scaled(by_words)
    cosines = {}
    if embedder and vector and nearest:
        likeliest = sorted(keywords.structured, key=lambda found: -by_words.get(found, 0.0))[:MOST_SENTENCES]
        sentences = by_sentence(store, scope.view, embedder, vector, likeliest)
        cosines = nearest.result() | sentences
    if mode is SearchMode.SEMANTIC:
        return keywords, {found: cosine for found, cosine in cosines.items() if cosine >= LEAST}
    lines = {found: score for found, score in fused(by_words, cosines).items() if found.target in IN_SEQUENCE}
    leading = list(best(lines, (), max(first, _FEWEST_IN_CONTEXT)))
    return keywords, in_context(keywords, cosines, lines_around(store, scope, leading, vector))


def _aside(work: Callable[..., T], *given: object) -> Future[T]:
    """Neo4j runs a statement on one core, so those that do not need each other run at once, to the same deadline."""
    return _threads.submit(copy_context().run, work, *given)


def _embedder(store: Store, mode: SearchMode) -> Embedder | None:
    if mode is SearchMode.KEYWORD:
        return None
    return require_embedder(store.settings) if mode is SearchMode.SEMANTIC else find_embedder(store.settings)


def _named_exactly(store: Store, scope: Scope, text: str) -> list[Found]:
    if SearchTarget.ENTITIES not in scope.targets or not is_lookup(text):
        return []
    (named,) = entities_by_name(store, [(scope.view, name_key(text))])
    return [Found(SearchTarget.ENTITIES, entity.uid, entity.names[0].order) for entity in named if scope.admits(entity)]
