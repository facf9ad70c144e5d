// Stores assets, new or changed.
// $rows: all the properties of each
UNWIND $rows AS row
MERGE (asset:Asset {universe: row.universe, uid: row.uid})
SET asset = row
