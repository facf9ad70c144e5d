// A page of all a view's claims, newest first, read in the order of the index.
// $asks: views, each with a filter and the order `before` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (claim:Claim) USING INDEX claim:Claim(universe, order)
  WHERE claim.universe = ask.universe AND claim.order < ask.before
  WITH ask, claim ORDER BY claim.universe DESC, claim.order DESC
  <<if_wanted(claim)>>
  RETURN claim, status LIMIT $rows
}
RETURN ask.n AS n, [claim.order] AS place, properties(claim) AS claim, status
