// linked(): draws the edges that the records of the commit $commit in $universe imply: to entities, to evidence and
// to other claims. An edge to a claim goes to its first record, which stands for all that are written under its id.
// A condition is unwound, since the planner would seek first and apply a WHERE afterwards.
WITH {universe: $universe} AS ask
MATCH (record:Record {universe: $universe, since: $commit})
USING INDEX record:Record(universe, since)
CALL (record) {
  UNWIND CASE WHEN record:EntityRecord THEN record.uid END AS uid
  MATCH (entity:Identity {universe: $universe, uid: uid})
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
  UNWIND CASE WHEN record:Ending THEN record.claim END AS uid
  <<versions(first, uid)>>
  WITH record, first ORDER BY first.since LIMIT 1
  CREATE (record)-[:ENDS_CLAIM]->(first)
}
CALL (record) {
  UNWIND CASE WHEN record:Placement AND record.object IS NOT NULL THEN [[record.subject, record.object]] END AS ends
  MATCH (child:Identity {universe: $universe, uid: ends[0]})
  MATCH (parent:Identity {universe: $universe, uid: ends[1]})
  MERGE (child)-[:WAS_INSIDE]->(parent)
}
