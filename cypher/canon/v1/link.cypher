// Draws the edges that the records of a commit imply: to entities, to evidence and to other claims.
// An edge to a claim goes to its first record, which stands for all that are written under its id.
// $universe: its id
// $commit: the commit's number
WITH {universe: $universe} AS ask
MATCH (record:Record {universe: $universe, since: $commit})
USING INDEX record:Record(universe, since)
CALL (record) {
  WITH record WHERE record:EntityRecord
  MATCH (entity:Identity {universe: $universe, uid: record.uid})
  CREATE (record)-[:DESCRIBES]->(entity)
}
CALL (record) {
  WITH record WHERE record:Plan
  UNWIND record.entities AS uid
  MATCH (entity:Identity {universe: $universe, uid: uid})
  CREATE (record)-[:CANON_CONCERNS]->(entity)
}
CALL (record) {
  WITH record WHERE record:Claim
  UNWIND record.entities AS uid
  MATCH (entity:Identity {universe: $universe, uid: uid})
  CREATE (record)-[:ABOUT {universe: $universe, entity: uid, order: record.order}]->(entity)
}
CALL (record) {
  UNWIND record.known_to AS uid
  MATCH (knower:Identity {universe: $universe, uid: uid})
  CREATE (record)-[:KNOWN_TO {universe: $universe, knower: uid, slot: record.slot, sequence: record.sequence}]->(knower)
}
CALL (record) {
  UNWIND range(0, size(coalesce(record.passages, [])) - 1) AS at
  MATCH (passage:Passage {universe: $universe, uid: record.passages[at]})
  USING INDEX passage:Passage(universe, uid)
  CREATE (record)-[:SUPPORTED_BY {quote: record.quotes[at]}]->(passage)
}
CALL (ask, record) {
  UNWIND record.depends_on AS uid
  CALL (ask, uid) { <<versions(first, uid)>> RETURN first ORDER BY first.since LIMIT 1 }
  CREATE (record)-[:RESTS_ON]->(first)
}
CALL (ask, record) {
  WITH ask, record WHERE record:Ending
  <<versions(first, record.claim)>>
  WITH record, first ORDER BY first.since LIMIT 1
  CREATE (record)-[:ENDS_CLAIM]->(first)
}
CALL (record) {
  WITH record WHERE record:Placement AND record.object IS NOT NULL
  MATCH (child:Identity {universe: $universe, uid: record.subject})
  MATCH (parent:Identity {universe: $universe, uid: record.object})
  MERGE (child)-[:WAS_INSIDE]->(parent)
}
