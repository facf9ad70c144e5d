// nearest_entries(@embedding): of the embeddings so far, the findable entries nearest to the ask's `vector`.
WITH ask, @embedding,
  2 * vector.similarity.cosine(coalesce(@embedding.whole, @embedding.vector), ask.vector) - 1 AS cosine
WHERE cosine >= ask.least
WITH ask, @embedding.digest AS _digest, cosine ORDER BY cosine DESC
CALL (ask, _digest, cosine) {
  MATCH (_entry:SearchEntry {universe: ask.universe, digest: _digest}) USING INDEX _entry:SearchEntry(universe, digest)
  WHERE _entry.target IN ask.targets AND (cosine >= ask.least_for_name OR NOT _entry.is_name)
  <<findable(_entry)>>
  RETURN _entry
}
WITH _entry, cosine LIMIT $rows
RETURN collect(_entry {.target, .finds, .place, .is_name, cosine: cosine}) AS hits
