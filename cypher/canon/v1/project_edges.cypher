// Takes away the edges of placements and relationships that no longer hold, and draws those that do.
// $universe: its id
// $unplaced: the ids of entities whose INSIDE edge to take away
// $gone: the `subject`, `object` and `claim` of each relationship's edge to take away
// $drawn: the `subject`, `object`, `type` and `properties` of each edge to draw
CALL () {
  UNWIND $unplaced AS uid
  MATCH (:Identity {universe: $universe, uid: uid})-[edge:INSIDE]->()
  DELETE edge
}
CALL () {
  UNWIND $gone AS row
  MATCH (subject:Identity {universe: $universe, uid: row.subject})
  MATCH (object:Identity {universe: $universe, uid: row.object})
  WITH row, subject, object
  MATCH (subject)-[edge {claim: row.claim}]->(object)
  DELETE edge
}
<<drawn()>>
