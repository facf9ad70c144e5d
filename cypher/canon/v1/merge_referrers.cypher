// Everything that a merge has to move: the claims and plans about an entity, what it was told, and the
// tombstones of duplicates merged into it before. Retiring it, or reverting its creation, asks the same.
// $asks: views, each with the entity's id as `key`
UNWIND $asks AS ask
CALL (ask) {
  MATCH (:Identity {universe: ask.universe, uid: ask.key})<-[:ABOUT|CANON_CONCERNS|KNOWN_TO|MERGED_INTO]-(record)
  RETURN DISTINCT record
}
WITH ask, record WHERE <<visible(record)>>
RETURN ask.n AS n, [<<with_endings(record)>>] AS records
