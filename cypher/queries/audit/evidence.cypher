// The sources that are gone or have lost passages, and the scenes that are gone from under their turns.
// $universe: its id
CALL () {
  MATCH (passage:Passage) USING INDEX passage:Passage(universe, uid)
  WHERE passage.universe = $universe AND passage.uid IS NOT NULL
  RETURN passage.source AS uid, 1 AS found
  UNION ALL
  MATCH (source:Source) USING INDEX source:Source(universe, uid)
  WHERE source.universe = $universe AND source.uid IS NOT NULL
  RETURN source.uid AS uid, 0 AS found
}
WITH uid, sum(found) AS found
OPTIONAL MATCH (source:Source {universe: $universe, uid: uid}) USING INDEX source:Source(universe, uid)
OPTIONAL MATCH (scene:Scene {universe: $universe, uid: uid}) USING INDEX scene:Scene(universe, uid)
WITH uid, found, source WHERE scene IS NULL AND coalesce(source.passage_count <> found, true)
RETURN uid, found, source.title AS title, source.passage_count AS expected ORDER BY uid
