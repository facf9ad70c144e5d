// The claims of one character's view that another view lacks, or lacks an ending of, with their status in each.
// Two views can only differ by what one was told, or by what is said of an entity whose name they were told.
// $asks: views of one `knower`, each with the `other` view, and the `kinds` and the `entity` to keep to, if any
// $rows: the most rows for each
UNWIND $asks AS ask
WITH ask, ask.other AS other
CALL (ask, other) {
  CALL (ask, other) {
    MATCH (:Identity {universe: ask.universe, uid: ask.knower})<-[:KNOWN_TO]-(told)
    WITH told, <<heard(told)>> AS heard WHERE heard
    CALL (other, told) {
      WITH other AS ask
      RETURN <<heard(told)>> AS shared, CASE WHEN told:Name THEN NOT <<seen(told.subject)>> END AS stranger
    }
    WITH told, CASE WHEN stranger THEN told.subject END AS unseen WHERE NOT shared
    UNWIND [coalesce(told.claim, told.uid)]
      + COLLECT { MATCH (:Identity {universe: ask.universe, uid: unseen})<-[:ABOUT]-(about) RETURN about.uid } AS uid
    RETURN DISTINCT uid
  }
  <<versions(claim, uid)>>
  WITH claim, CASE
    WHEN claim:Claim AND coalesce(claim.kind IN ask.kinds, true) AND (ask.entity IS NULL OR ask.entity IN claim.entities)
    THEN <<visible_status(claim)>>
  END AS status WHERE status <> 'RETCONNED'
  CALL (other, claim) {
    WITH other AS ask
    RETURN <<visible_status(claim)>> AS theirs, COLLECT { <<endings(ending, claim)>> RETURN ending.uid } AS endings
  }
  WITH claim, status, theirs, CASE
    WHEN theirs IS NULL THEN true
    WHEN theirs <> 'PAST' THEN EXISTS { <<endings(ending, claim)>> AND NOT ending.uid IN endings }
  END AS differs WHERE differs
  RETURN claim {.uid, .order, .slot, .entities} AS claim, status, theirs LIMIT $rows
}
RETURN ask.n AS n, claim, status, theirs
