// Records how sources were read to the end, in place of any earlier reading.
// $rows: each reading's properties
UNWIND $rows AS row
MATCH (source:Source {universe: row.universe, uid: row.source})
USING INDEX source:Source(universe, uid)
MERGE (reading:Reading {universe: row.universe, source: row.source})
SET reading = row
MERGE (reading)-[:CANON_READ]->(source)
