// The current memories of a claim, newest first.
// $ask: a view with the claim's `uid`
// $rows: the most memories
WITH $ask AS ask
<<versions(recalled, ask.uid)>>
CALL (recalled) { MATCH (recalled)<-[:RESTS_ON]-(claim) WITH claim WHERE claim.kind = 'MEMORY' RETURN claim }
WITH claim, <<visible_status(claim)>> AS status WHERE status = 'CURRENT'
WITH claim, status ORDER BY claim.order DESC LIMIT $rows
RETURN properties(claim) AS claim, status
