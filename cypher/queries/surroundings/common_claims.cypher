// A page of the current sentences that refer to two or more of some entities, newest first.
// The entity with the most claims need not be read, since each such sentence is about another too.
// $asks: views, each with the `uids` and a place `after`
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  UNWIND ask.uids AS uid
  MATCH (entity:Identity {universe: ask.universe, uid: uid})
  WITH entity ORDER BY COUNT { (entity)<-[:ABOUT]-() } DESC SKIP 1
  MATCH (entity)<-[:ABOUT]-(claim)
  WITH DISTINCT claim
  WITH ask, claim, CASE
    WHEN claim.object IS NULL AND size([each IN claim.entities WHERE each IN ask.uids]) > 1
    THEN <<visible_status(claim)>>
  END AS status WHERE status = 'CURRENT'
  WITH ask, claim, [-claim.order] AS place
  <<counted_page(claim, place)>>
}
RETURN ask.n AS n, total, rows
