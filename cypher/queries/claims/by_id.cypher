// Claims by id, in any status.
// $asks: views, each with a `uid`
UNWIND $asks AS ask
<<versions(claim, ask.uid)>> AND claim:Claim
WITH ask, claim, <<visible_status(claim)>> AS status WHERE status IS NOT NULL
RETURN ask.n AS n, properties(claim) AS claim, status
