// Stores search entries, unless another process has. The passages of an edited file may have moved.
// $rows: each entry's properties
UNWIND $rows AS row
MERGE (entry:SearchEntry {universe: row.universe, uid: row.uid, since: row.since})
ON CREATE SET entry = row
ON MATCH SET entry.place = row.place
