// Takes away the edges that a commit drew for its records. SUPERSEDES belongs to the projection.
// $universe: its id
// $commit: the commit's number
MATCH (record:Record {universe: $universe, since: $commit}) USING INDEX record:Record(universe, since)
CALL (record) {
  MATCH (record)-[edge:!SUPERSEDES&!RETCONS]->()
  DELETE edge
}
CALL (record) {
  MATCH (record)<-[edge:RETCONS]-()
  DELETE edge
}
