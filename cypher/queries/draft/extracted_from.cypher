// The claims that were extracted from a source.
// $asks: views, each with the source's id as `key`
UNWIND $asks AS ask
CALL (ask) {
  MATCH (:Source {universe: ask.universe, uid: ask.key})-[:HAS_PASSAGE]->()<-[:SUPPORTED_BY]-(claim)
  RETURN DISTINCT claim
}
// One that has its speaker's authority is known by the review that it came from.
WITH ask, claim, CASE WHEN claim.authority = 'SOURCE' THEN true ELSE EXISTS {
  MATCH (commit:Commit {universe: ask.universe, number: claim.commit}) USING INDEX commit:Commit(universe, number)
  MATCH (review:Review {uid: commit.review}) USING INDEX review:Review(uid)
  WHERE review.authority = 'SOURCE'
} END AS is_extracted
WHERE claim:Claim AND is_extracted AND <<visible(claim)>>
RETURN ask.n AS n, [<<with_endings(claim)>>] AS records
