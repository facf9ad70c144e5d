// A page of the other entities that two or more of some have a relationship with: the most shared first, then by name.
// $asks: views, each with the `uids` and a place `after`
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  UNWIND ask.uids AS uid
  MATCH (entity:Identity {universe: ask.universe, uid: uid})
  CALL (entity) { MATCH (entity)<-[:ABOUT]-(claim) WITH claim WHERE claim.kind = 'RELATIONSHIP' RETURN claim }
  WITH CASE WHEN claim.subject = uid THEN claim.object ELSE claim.subject END AS other, collect(claim) AS claims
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
