// The visible claim that another superseded.
// $asks: views, each with a `slot` and the sequence to look `below`
UNWIND $asks AS ask
CALL (ask) {
  <<in_slot(claim, ask.slot)>> AND claim.sequence < ask.below
  RETURN claim ORDER BY claim.universe DESC, claim.slot DESC, claim.sequence DESC LIMIT 1
}
RETURN ask.n AS n, properties(claim) AS claim, <<status(claim)>> AS status
