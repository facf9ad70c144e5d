// Deletes embeddings.
// $universe: its id
// $rows: each with a `model` and a `digest`
UNWIND $rows AS row
MATCH (embedding:Embedding {universe: $universe, model: row.model, digest: row.digest})
USING INDEX embedding:Embedding(universe, model, digest)
DELETE embedding
