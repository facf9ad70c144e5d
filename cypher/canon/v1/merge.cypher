// Points the tombstone of each merged duplicate at its survivor.
// $universe: its id
// $commit: the number of the commit being made
// $rows: the duplicates' ids
UNWIND $rows AS uid
MATCH (tombstone:Record {universe: $universe, uid: uid, since: $commit})
USING INDEX tombstone:Record(universe, uid, since)
MATCH (survivor:Identity {universe: $universe, uid: tombstone.merged_into})
CREATE (tombstone)-[:MERGED_INTO]->(survivor)
