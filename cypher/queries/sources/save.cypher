// Stores sources, new or changed.
// $rows: all the properties of each
UNWIND $rows AS row
MERGE (source:Source {universe: row.universe, uid: row.uid})
SET source = row
