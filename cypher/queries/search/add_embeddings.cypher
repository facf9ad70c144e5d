// Stores embeddings. The procedure keeps a vector in half the space that SET would.
// $rows: each embedding's properties
UNWIND $rows AS row
MERGE (embedding:Embedding {universe: row.universe, model: row.model, digest: row.digest})
WITH embedding, row WHERE embedding.vector IS NULL
CALL db.create.setNodeVectorProperty(embedding, 'vector', row.vector)
WITH embedding, row WHERE size(row.whole) > 0
CALL db.create.setNodeVectorProperty(embedding, 'whole', row.whole)
