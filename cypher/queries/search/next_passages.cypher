// The next passages, each as its search entry. They are reached by their edges, which unlike index entries
// are all there once their source can be found.
// $universe: its id
// $source: the number of the source to begin in
// $position: the position there to begin after
// $newest: the number of the last source to take
// $rows: the most rows
MATCH (source:Source) USING INDEX source:Source(universe, number)
WHERE source.universe = $universe AND source.number >= $source AND source.number + 0 <= $newest
WITH source ORDER BY source.universe, source.number LIMIT $rows + 1
CALL (source) {
  MATCH (source)-[:HAS_PASSAGE]->(passage)
  WHERE passage.withdrawn IS NULL AND (source.number > $source OR passage.position > $position)
  RETURN passage ORDER BY passage.position LIMIT $rows
}
WITH source, passage ORDER BY source.number, passage.position LIMIT $rows
RETURN passage.text AS text, {source: source.number, position: passage.position} AS bookmark,
  passage {
    .universe, .uid, .source, since: 0, target: 'PASSAGES', finds: passage.uid,
    place: source.number * 4294967296 + passage.position, is_name: false
  } AS entry
