// The claims that say the same as a proposed one.
// $asks: views, each with the gist as `key`
UNWIND $asks AS ask
MATCH (claim:Claim) USING INDEX claim:Claim(universe, gist)
WHERE claim.universe = ask.universe AND claim.gist = ask.key AND <<visible(claim)>>
RETURN ask.n AS n, [<<with_endings(claim)>>] AS records
