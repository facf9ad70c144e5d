// The texts that have an embedding and no search entry.
// $universe: its id
MATCH (embedding:Embedding) USING INDEX embedding:Embedding(universe, model, digest)
WHERE embedding.universe = $universe AND embedding.model IS NOT NULL AND embedding.digest IS NOT NULL
  AND NOT EXISTS {
    MATCH (entry:SearchEntry {universe: $universe, digest: embedding.digest})
    USING INDEX entry:SearchEntry(universe, digest)
  }
RETURN DISTINCT embedding.digest AS digest
