// The findable entries nearest in meaning, among the nearest vectors of all universes, and whether a wider
// look could find no more.
// $ask: a scope with a `model`, a `vector` and its `indexed` form, `targets`, and the `least` and `least_for_name` cosines
// $reach: how many vectors to take from the index
// $rows: the most hits
WITH $ask AS ask
CALL db.index.vector.queryNodes('search_vectors', $reach, ask.indexed) YIELD node, score
WITH ask, collect(node) AS near, 2 * min(score) - 1 < ask.least AS exhausted
CALL (ask, near) {
  UNWIND near AS embedding
  WITH ask, embedding WHERE embedding.universe = ask.universe AND embedding.model = ask.model
  <<nearest_entries(embedding)>>
}
RETURN hits, exhausted
