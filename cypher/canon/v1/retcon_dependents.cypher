// What a retcon has to show its reviewer: the claims and memories that rest on a claim.
// $asks: views, each with the claim's id as `key`
UNWIND $asks AS ask
<<versions(record, ask.key)>>
MATCH (record)<-[:RESTS_ON]-(claim)
WHERE <<visible(claim)>>
RETURN ask.n AS n, [<<with_endings(claim)>>] AS records
