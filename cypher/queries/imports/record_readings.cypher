// Records that sources were read to the end.
// $rows: each reading's properties
UNWIND $rows AS row
MATCH (source:Source {universe: row.universe, uid: row.source})
USING INDEX source:Source(universe, uid)
CREATE (reading:Reading)-[:CANON_READ]->(source)
SET reading = row
