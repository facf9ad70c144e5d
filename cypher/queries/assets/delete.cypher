// Deletes assets or uploads, and records of imports. Chunks are left for whatever else has them, or for a sweep.
// $universe: its id
// $assets: their ids
// $runs: their keys
CALL () {
  UNWIND $assets AS uid
  MATCH (node:Asset {universe: $universe, uid: uid}) USING INDEX node:Asset(universe, uid) RETURN node
  UNION ALL
  UNWIND $runs AS uid
  MATCH (node:ImportRun {universe: $universe, uid: uid}) USING INDEX node:ImportRun(universe, uid) RETURN node
}
DELETE node
