// nearest_entries(@embedding): of the embeddings so far, the findable entries nearest to the ask's `vector`.
WITH ask, @embedding,
  2 * vector.similarity.cosine(coalesce(@embedding.whole, @embedding.vector), ask.vector) - 1 AS cosine
WHERE cosine >= ask.least
WITH ask, @embedding.digest AS _digest, cosine ORDER BY cosine DESC
CALL (ask, _digest, cosine) {
  MATCH (_entry:SearchEntry {universe: ask.universe, digest: _digest}) USING INDEX _entry:SearchEntry(universe, digest)
  // A relationship's entry has only its type, which like a name is somewhat near any short text.
  WITH ask, _entry, CASE
    WHEN NOT _entry.target IN ask.targets THEN false
    WHEN cosine >= ask.least_for_name THEN true
    WHEN _entry.target <> 'CLAIMS' THEN NOT _entry.is_name
    ELSE NOT EXISTS {
      MATCH (_tie:Record {universe: ask.universe, uid: _entry.uid, since: _entry.since})
      USING INDEX _tie:Record(universe, uid, since)
      WHERE _tie.kind = 'RELATIONSHIP'
    }
  END AS _is_near
  WHERE _is_near
  <<findable(_entry)>>
  RETURN _entry
}
WITH _entry, cosine LIMIT $rows
RETURN collect(_entry {.target, .finds, .place, .is_name, cosine: cosine}) AS hits
