// How many embeddings a universe has, counted only so far.
// $universe: its id
// $model: its name
// $most: where to stop
MATCH (embedding:Embedding) USING INDEX embedding:Embedding(universe, model, digest)
WHERE embedding.universe = $universe AND embedding.model = $model AND embedding.digest IS NOT NULL
WITH embedding LIMIT $most
RETURN count(*) AS total
