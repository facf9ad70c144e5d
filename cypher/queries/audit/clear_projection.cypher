// Takes away the edges of a universe's projection.
// $universe: its id
MATCH (entity:Identity) USING INDEX entity:Identity(universe, uid)
WHERE entity.universe = $universe AND entity.uid IS NOT NULL
CALL (entity) {
  MATCH (entity)-[edge:!WAS_INSIDE]->()
  DELETE edge
}
CALL (entity) {
  MATCH (entity)<-[:ABOUT]-()-[edge:SUPERSEDES]->()
  DELETE edge
}
