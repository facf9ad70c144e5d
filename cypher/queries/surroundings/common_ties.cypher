// A page of the other entities that two or more of some have a relationship with: the most shared first, then by name.
// The ties of the entity with the most claims are found from their far ends, if those have fewer claims than it.
// $asks: views, each with the `uids` and a place `after`
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  UNWIND ask.uids AS uid
  MATCH (entity:Identity {universe: ask.universe, uid: uid})
  WITH entity ORDER BY COUNT { (entity)<-[:ABOUT]-() } DESC
  WITH collect(entity) AS entities
  WITH entities[0] AS hub, COLLECT {
    UNWIND entities[1..] AS entity
    CALL (entity) { MATCH (entity)<-[:ABOUT]-(claim) WITH claim WHERE claim.kind = 'RELATIONSHIP' RETURN claim }
    RETURN {claim: claim, other: CASE WHEN claim.subject = entity.uid THEN claim.object ELSE claim.subject END}
  } AS theirs
  WITH hub, theirs, COLLECT {
    UNWIND theirs AS tie
    WITH DISTINCT tie.other AS uid WHERE NOT uid IN ask.uids
    MATCH (far:Identity {universe: ask.universe, uid: uid})
    RETURN far
  } AS ends
  WITH hub, theirs, CASE
    WHEN reduce(sum = 0, far IN ends | sum + COUNT { (far)<-[:ABOUT]-() }) < COUNT { (hub)<-[:ABOUT]-() } THEN ends
    ELSE [hub]
  END AS cheaper
  UNWIND theirs + COLLECT {
    UNWIND cheaper AS entity
    CALL (entity) { MATCH (entity)<-[:ABOUT]-(claim) WITH claim WHERE claim.kind = 'RELATIONSHIP' RETURN claim }
    WITH claim WHERE hub.uid IN [claim.subject, claim.object]
    RETURN {claim: claim, other: CASE WHEN claim.subject = hub.uid THEN claim.object ELSE claim.subject END}
  } AS tie
  WITH tie.other AS other, collect(tie.claim) AS claims
  WHERE size(claims) > 1 AND NOT other IN ask.uids
  CALL (ask, other, claims) {
    UNWIND claims AS claim
    WITH claim, <<visible_status(claim)>> AS status WHERE status = 'CURRENT'
    WITH claim ORDER BY claim.order
    RETURN collect(claim.uid) AS ties,
      count(DISTINCT CASE WHEN claim.subject = other THEN claim.object ELSE claim.subject END) AS sharers
  }
  WITH ask, other, ties, sharers WHERE sharers > 1
  <<named(name, other)>>
  WITH ask, {uid: other, ties: ties} AS common, [-sharers, name.sort, name.order] AS place
  <<counted_page(common, place)>>
}
RETURN ask.n AS n, total, rows
