"""Scores by meaning: the cosine between the question's vector and a text's."""

from collections.abc import Sequence
from operator import mul

from cypher.statements import statement
from graph.canon.view import View
from graph.search.found import Found, Scores, keep_best
from graph.search.hits import hits_of
from graph.search.scope import Scope
from graph.search.vectors import indexed_form
from graph.store.database import Row, Store
from nlp.embeddings import Embedder

_COUNT = statement("queries/search/vector_count")
_BY_SCAN = statement("queries/search/nearest_by_scan")
_BY_INDEX = statement("queries/search/nearest_by_index")

# Below this, a text has nothing to do with the question.
LEAST = 0.2
# A bare name is near any question that mentions it, and somewhat near any other short text.
_NAME_HANDICAP = 0.3
MOST_SCANNED = 4_000
# Multiples of the hits wanted. The index knows nothing of universes or viewers, so some of its nearest are lost.
_REACHES = (3, 12, 48)
# The index's time follows its reach, so a first look for many hits allows for no more losses than this.
_MOST_SPARE = 100
MOST_SENTENCES = 48

# By universe and model, for those too large to scan. The index would serve one that had shrunk, too.
_counted: dict[tuple[str, str], int] = {}


def by_meaning(
    store: Store, scope: Scope, vector: Sequence[float], wanted: int, least: float = LEAST, *, is_quick: bool = False
) -> Scores:
    """In a large universe, a search that `is_quick` asks the index once, and makes do with what it gives."""
    model = store.settings.embedding_model
    floors = {"least": least, "least_for_name": least + _NAME_HANDICAP}
    ask = scope.ask(model=model, vector=vector, indexed=indexed_form(vector), targets=list(scope.targets), **floors)
    scores: Scores = {}
    for row in _nearest(store, ask, wanted, is_quick):
        keep_best(scores, Found.of(row), row["cosine"] - _NAME_HANDICAP * row["is_name"])
    return scores


def _nearest(store: Store, ask: Row, wanted: int, is_quick: bool) -> list[Row]:
    if _is_large(store, ask["universe"], ask["model"]):
        reaches = [each * wanted for each in _REACHES]
        if not is_quick and wanted + _MOST_SPARE < reaches[0]:
            reaches[0] = wanted + _MOST_SPARE
        for reach in reaches:
            (found,) = store.run(_BY_INDEX, ask=ask, reach=reach, rows=wanted)
            if is_quick or found["exhausted"] or len(found["hits"]) == wanted:
                return list(found["hits"])
    return list(store.run(_BY_SCAN, ask=ask, rows=wanted)[0]["hits"])


def _is_large(store: Store, universe: str, model: str) -> bool:
    if _counted.get((universe, model), 0) <= MOST_SCANNED:
        (count,) = store.run(_COUNT, universe=universe, model=model, most=MOST_SCANNED + 1)
        if count["total"] <= MOST_SCANNED:
            return False
        _counted[universe, model] = count["total"]
    return True


def by_sentence(
    store: Store, view: View, embedder: Embedder, vector: Sequence[float], claims: Sequence[Found]
) -> Scores:
    """Structured claims, embedded as they read in this view. A stored vector could not hold a name safely."""
    hits = hits_of(store, view, dict.fromkeys(claims, 0.0))
    sentences = embedder.embed([hit.text for hit in hits])
    return {hit.found: sum(map(mul, vector, sentence)) for hit, sentence in zip(hits, sentences, strict=True)}
