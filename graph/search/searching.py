"""One search, from the text that was typed to its hits."""

from collections.abc import Collection
from enum import StrEnum

from graph.canon.entity_reads import entities_by_name
from graph.canon.resolver import is_lookup
from graph.canon.view import View
from graph.paging import check_size
from graph.search.embedder import find_embedder, require_embedder
from graph.search.found import Found, Scores
from graph.search.hits import Hit, hits_of
from graph.search.indexing import catch_up
from graph.search.keywords import by_keywords
from graph.search.meanings import LEAST, MOST_SENTENCES, by_meaning, by_sentence
from graph.search.models import SearchTarget
from graph.search.ranking import best, fused, scaled
from graph.store.database import Store
from nlp.embeddings import Embedder
from nlp.names import name_key, words

# How long a search may spend indexing what is new before it answers from what is indexed.
PATIENCE_SECONDS = 10.0
_LONGEST_TEXT = 2_000
_FEWEST_CANDIDATES = 200


class SearchMode(StrEnum):
    HYBRID = "HYBRID"
    KEYWORD = "KEYWORD"
    SEMANTIC = "SEMANTIC"


def search(
    store: Store, view: View, text: str, mode: SearchMode, targets: Collection[SearchTarget], first: int
) -> list[Hit]:
    check_size(first)
    # Half a surrogate pair is no text that a model or a database takes.
    text = text.strip()[:_LONGEST_TEXT].encode(errors="ignore").decode()
    if not (first and targets and words(text)):
        return []
    embedder = _embedder(store, mode)
    catch_up(store, view.universe, view.head, embedder, PATIENCE_SECONDS)

    keywords = by_keywords(store, view, text, targets)
    if embedder is None:
        scores = scaled(keywords.scores)
    else:
        (vector,) = embedder.embed([text])
        cosines = by_meaning(store, view, vector, targets, max(first, _FEWEST_CANDIDATES))
        likeliest = sorted(keywords.structured, key=lambda found: -keywords.scores[found])[:MOST_SENTENCES]
        cosines |= by_sentence(store, view, embedder, vector, likeliest)
        scores = fused(keywords.scores, cosines) if mode is SearchMode.HYBRID else _near_enough(cosines)
    exact = _named_exactly(store, view, text) if SearchTarget.ENTITIES in targets else []
    return hits_of(store, view, best(scores, exact, first))


def _embedder(store: Store, mode: SearchMode) -> Embedder | None:
    if mode is SearchMode.KEYWORD:
        return None
    return require_embedder(store.settings) if mode is SearchMode.SEMANTIC else find_embedder(store.settings)


def _near_enough(cosines: Scores) -> Scores:
    return {found: cosine for found, cosine in cosines.items() if cosine >= LEAST}


def _named_exactly(store: Store, view: View, text: str) -> list[Found]:
    named = entities_by_name(store, [(view, name_key(text))])[0] if is_lookup(text) else []
    return [Found(SearchTarget.ENTITIES, entity.uid, entity.names[0].order) for entity in named]
