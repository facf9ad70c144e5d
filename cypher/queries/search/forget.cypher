// Deletes some of what search derived from a universe, bookmarks last, and says how much.
// $universe: its id
// $rows: the most nodes
CALL () {
  MATCH (derived:SearchEntry) USING INDEX derived:SearchEntry(universe, digest)
  WHERE derived.universe = $universe AND derived.digest IS NOT NULL
  RETURN derived
  UNION ALL
  MATCH (derived:Embedding) USING INDEX derived:Embedding(universe, model, digest)
  WHERE derived.universe = $universe AND derived.model IS NOT NULL AND derived.digest IS NOT NULL
  RETURN derived
  UNION ALL
  MATCH (derived:SearchBookmark) USING INDEX derived:SearchBookmark(universe, reader)
  WHERE derived.universe = $universe AND derived.reader IS NOT NULL
  RETURN derived
}
WITH derived LIMIT $rows
DELETE derived
RETURN count(*) AS deleted
