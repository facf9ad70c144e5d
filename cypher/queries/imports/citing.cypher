// The claims that cite any passage of a source.
// $asks: views, each with the source's id as `key`
UNWIND $asks AS ask
CALL (ask) {
  MATCH (:Source {universe: ask.universe, uid: ask.key})-[:HAS_PASSAGE]->()<-[:SUPPORTED_BY]-(claim)
  RETURN DISTINCT claim
}
WITH ask, claim WHERE claim:Claim AND <<live(claim)>>
RETURN ask.n AS n, [<<with_endings(claim)>>] AS records
