// Stores search entries, unless another process has.
// $rows: each entry's properties
UNWIND $rows AS row
MERGE (entry:SearchEntry {universe: row.universe, uid: row.uid, since: row.since})
ON CREATE SET entry = row
