// The last visible claim of a slot below a rank: its value, or what a claim of that rank superseded.
// $asks: views, each with a `slot` and the rank to look `below`
UNWIND $asks AS ask
CALL (ask) {
  <<in_slot(claim, ask.slot)>> AND claim.rank < ask.below
  RETURN claim ORDER BY claim.universe DESC, claim.slot DESC, claim.rank DESC LIMIT 1
}
RETURN ask.n AS n, properties(claim) AS claim, <<status(claim)>> AS status
