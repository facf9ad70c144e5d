// The current ties that have both ends among some entities: first those by which one was reached, then the oldest.
// Each is found from either end, so the entity with the most claims need not be read.
// $ask: a view with a map `via`, from each entity to the one that it was reached from or '', and which ties count
// $rows: the most ties
UNWIND keys($ask.via) AS uid
MATCH (entity:Identity {universe: $ask.universe, uid: uid})
WITH entity ORDER BY COUNT { (entity)<-[:ABOUT]-() } DESC SKIP 1
MATCH (entity)<-[:ABOUT]-(claim)
WITH DISTINCT CASE
  WHEN claim.object IS NULL OR claim.object = claim.subject THEN null
  WHEN $ask.via[claim.subject] IS NOT NULL AND $ask.via[claim.object] IS NOT NULL THEN claim
END AS claim
WITH $ask AS ask, claim WHERE claim IS NOT NULL
WITH ask, claim, CASE WHEN <<tie_wanted(claim)>> THEN <<visible_status(claim)>> END AS status WHERE status = 'CURRENT'
WITH claim, status, ask.via[claim.subject] = claim.object OR ask.via[claim.object] = claim.subject AS reaches
ORDER BY reaches DESC, claim.order LIMIT $rows
RETURN properties(claim) AS claim, status
