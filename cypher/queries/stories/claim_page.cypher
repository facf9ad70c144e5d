// A page of the claims that cite a scene's turns, in any status, newest first.
// $asks: views that see all, each with a `scene` and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  <<scene_turns(turn)>> AND turn.position IS NOT NULL
  CALL (turn) { MATCH (turn)<-[:SUPPORTED_BY]-(claim) RETURN claim }
  WITH DISTINCT ask, claim WHERE claim:Claim AND <<live(claim)>>
  WITH ask, {uid: claim.uid} AS shown, [-claim.order] AS place
  <<counted_page(shown, place)>>
}
RETURN ask.n AS n, total, rows
