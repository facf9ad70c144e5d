// Stores assets or uploads, new or changed.
// $rows: all the properties of each
UNWIND $rows AS row
MERGE (asset:Asset {universe: row.universe, uid: row.uid})
SET asset = row
FOREACH (_ IN CASE WHEN row.uid STARTS WITH 'upl_' THEN [1] END | SET asset:Upload)
