// The states under a key, whoever has them.
// $asks: views, each with the state's `key`
UNWIND $asks AS ask
MATCH (claim:State) USING INDEX claim:State(universe, key)
WHERE claim.universe = ask.universe AND claim.key = ask.key AND <<visible(claim)>>
RETURN ask.n AS n, [<<with_endings(claim)>>] AS records
