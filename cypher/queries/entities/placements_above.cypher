// The last placement of an entity and of everything that it was ever inside, however indirectly.
// Its ancestors in any view are among those, so one query serves a tree of any depth.
// $asks: views, each with the `uids` to start from
UNWIND $asks AS ask
CALL (ask) {
  UNWIND ask.uids AS uid
  MATCH (start:Identity {universe: ask.universe, uid: uid})
  CALL (start) {
    MATCH (start)-[:WAS_INSIDE*0..]->(above)
    RETURN DISTINCT above
  }
  RETURN DISTINCT above.uid AS uid
}
WITH ask, uid, COLLECT {
  <<last_in_slot(placement, uid + '/placement')>>
  RETURN <<with_endings(placement)>>
} AS records
RETURN collect({n: ask.n, uid: uid, records: records}) AS packed
