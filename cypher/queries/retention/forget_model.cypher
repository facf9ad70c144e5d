// Deletes some of a model's embeddings, and says how many. Its bookmark goes back to the start, so that the model
// would embed them again, and is deleted with the last of them.
// $universe: its id
// $model: its name
// $reader: its bookmark's
// $rows: the most embeddings
MATCH (bookmark:SearchBookmark {universe: $universe, reader: $reader})
USING INDEX bookmark:SearchBookmark(universe, reader)
SET bookmark = {universe: $universe, reader: $reader}
WITH bookmark
CALL () {
  MATCH (embedding:Embedding) USING INDEX embedding:Embedding(universe, model, digest)
  WHERE embedding.universe = $universe AND embedding.model = $model AND embedding.digest IS NOT NULL
  WITH embedding LIMIT $rows
  DELETE embedding
  RETURN count(*) AS deleted
}
CALL (bookmark, deleted) {
  WITH bookmark WHERE deleted < $rows
  DELETE bookmark
}
RETURN deleted
