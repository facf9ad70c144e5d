// The embeddings of some texts that have no search entries but those that are `going`.
// $universe: its id
// $texts: each with a `digest` and a count
// $models: their names
UNWIND $texts AS text
WITH text WHERE text.going >= COUNT {
  MATCH (entry:SearchEntry {universe: $universe, digest: text.digest}) USING INDEX entry:SearchEntry(universe, digest)
}
UNWIND $models AS model
MATCH (embedding:Embedding {universe: $universe, model: model, digest: text.digest})
USING INDEX embedding:Embedding(universe, model, digest)
RETURN model, text.digest AS digest
