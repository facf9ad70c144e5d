// The claims of a view that cite some turns, oldest first.
// $ask: a view with the `turns`' ids, and `retconned` for only those that are
WITH $ask AS ask
UNWIND ask.turns AS uid
MATCH (turn:Turn {universe: ask.universe, uid: uid}) USING INDEX turn:Turn(universe, uid)
CALL (turn) { MATCH (turn)<-[:SUPPORTED_BY]-(claim) RETURN claim }
WITH DISTINCT ask, claim
WHERE claim:Claim AND <<live(claim)>> AND (claim.retconned OR NOT ask.retconned) AND <<visible(claim)>>
RETURN properties(claim) AS claim ORDER BY claim.order
