// Stores passages of sources, new or moved.
// $rows: all the properties of each
UNWIND $rows AS row
MATCH (source:Source {universe: row.universe, uid: row.source})
USING INDEX source:Source(universe, uid)
MERGE (passage:Passage {universe: row.universe, uid: row.uid})
ON CREATE SET passage.is_new = true
FOREACH (_ IN CASE WHEN passage.is_new THEN [1] END | CREATE (source)-[:HAS_PASSAGE]->(passage))
SET passage = row
