// The sources that are gone or have lost passages, and the scenes that are gone from under their turns.
// $universe: its id
CALL () {
  MATCH (passage:Passage) USING INDEX passage:Passage(universe, uid)
  WHERE passage.universe = $universe AND passage.uid IS NOT NULL
  RETURN passage.source AS uid, 1 AS found, passage.withdrawn AS withdrawn
  UNION ALL
  MATCH (source:Source) USING INDEX source:Source(universe, uid)
  WHERE source.universe = $universe AND source.uid IS NOT NULL
  UNWIND [source.uid, coalesce(source.part_of, source.uid)] AS uid
  RETURN uid, 0 AS found, null AS withdrawn
}
WITH uid, sum(found) AS found, count(withdrawn) AS withdrawn
OPTIONAL MATCH (source:Source {universe: $universe, uid: uid}) USING INDEX source:Source(universe, uid)
OPTIONAL MATCH (scene:Scene {universe: $universe, uid: uid}) USING INDEX scene:Scene(universe, uid)
OPTIONAL MATCH (timeline:SceneTimeline {universe: $universe, uid: uid}) USING INDEX timeline:SceneTimeline(universe, uid)
WITH uid, found, withdrawn, source, coalesce(source.withdrawn_count, 0) AS expected_withdrawn
WHERE scene IS NULL AND timeline IS NULL
WITH uid, found, withdrawn, source, expected_withdrawn, source.passage_count + expected_withdrawn AS expected
WHERE coalesce(expected <> found, true) OR withdrawn <> expected_withdrawn
RETURN uid, found, withdrawn, source.title AS title, expected, expected_withdrawn ORDER BY uid
