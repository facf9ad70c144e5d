// Claims by id, in any status.
// $asks: views, each with a `uid`
UNWIND $asks AS ask
<<versions(claim, ask.uid)>> AND claim:Claim AND <<visible(claim)>>
RETURN ask.n AS n, properties(claim) AS claim, <<status(claim)>> AS status
