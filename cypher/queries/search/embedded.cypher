// Which of some texts a model has already embedded.
// $universe: its id
// $model: its name
// $digests: of the texts
UNWIND $digests AS digest
MATCH (embedding:Embedding {universe: $universe, model: $model, digest: digest})
USING INDEX embedding:Embedding(universe, model, digest)
RETURN digest
