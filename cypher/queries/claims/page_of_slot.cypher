// A page of the claims that have held a slot, last first.
// $asks: views, each with a `slot` and the sequence `below` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  <<in_slot(claim, ask.slot)>> AND claim.sequence < ask.below
  RETURN claim ORDER BY claim.universe DESC, claim.slot DESC, claim.sequence DESC LIMIT $rows
}
RETURN ask.n AS n, [claim.sequence] AS place, properties(claim) AS claim, <<status(claim)>> AS status
