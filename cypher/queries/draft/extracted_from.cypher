// The claims that were extracted from a source.
// $asks: views, each with the source's id as `key`
UNWIND $asks AS ask
CALL (ask) {
  MATCH (:Source {universe: ask.universe, uid: ask.key})-[:HAS_PASSAGE]->()<-[:SUPPORTED_BY]-(claim)
  RETURN DISTINCT claim
}
WITH ask, claim WHERE claim:Claim AND claim.authority = 'SOURCE' AND <<visible(claim)>>
RETURN ask.n AS n, [<<with_endings(claim)>>] AS records
