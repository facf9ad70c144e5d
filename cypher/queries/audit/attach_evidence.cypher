// Draws the missing edges from some sources to their passages, and to them from the marks of their imports.
// $universe: its id
// $rows: the sources' ids
UNWIND $rows AS uid
MATCH (source:Source {universe: $universe, uid: uid}) USING INDEX source:Source(universe, uid)
CALL (source) {
  MATCH (passage:Passage) USING INDEX passage:Passage(universe, source, position)
  WHERE passage.universe = $universe AND passage.source = source.uid AND passage.position IS NOT NULL
    AND NOT EXISTS { (passage)<-[:HAS_PASSAGE]-() }
  CREATE (source)-[:HAS_PASSAGE]->(passage)
}
CALL (source) {
  MATCH (reading:Reading {universe: $universe, source: source.uid}) USING INDEX reading:Reading(universe, source)
  MERGE (reading)-[:CANON_READ]->(source)
}
