// Stores passages of a source.
// $universe: its id
// $source: its id
// $rows: each passage's properties
MATCH (source:Source {universe: $universe, uid: $source})
USING INDEX source:Source(universe, uid)
UNWIND $rows AS row
CREATE (source)-[:HAS_PASSAGE]->(passage:Passage)
SET passage = row
