// The findable entries nearest in meaning, from a look at every vector of the universe.
// $ask: a view with a `model`, a `vector`, `targets`, and the `least` and `least_for_name` cosines
// $rows: the most hits
WITH $ask AS ask
MATCH (embedding:Embedding) USING INDEX embedding:Embedding(universe, model, digest)
WHERE embedding.universe = ask.universe AND embedding.model = ask.model AND embedding.digest IS NOT NULL
<<nearest_entries(embedding)>>
