// Redraws SUPERSEDES, for the keeper, around each place in a slot where a claim came or went.
// No record closes and no read follows these edges: every view works out supersession from sequence.
// $universe: its id
// $commit: the number of the commit being made
// $rows: each place's `slot` and `sequence`
WITH {universe: $universe, head: $commit, all: true, knowers: []} AS ask
UNWIND $rows AS row
CALL (ask, row) {
  MATCH (here:Claim {universe: $universe, slot: row.slot, sequence: row.sequence})
  USING INDEX here:Claim(universe, slot, sequence)
  RETURN here AS claim
  UNION
  <<in_slot(next, row.slot)>> AND next.sequence > row.sequence
  RETURN next AS claim ORDER BY next.universe, next.slot, next.sequence LIMIT 1
}
WITH DISTINCT ask, claim
CALL (claim) {
  MATCH (claim)-[outdated:SUPERSEDES]->()
  DELETE outdated
}
WITH ask, claim WHERE claim.until IS NULL AND NOT claim.retconned
CALL (ask, claim) {
  <<in_slot(earlier, claim.slot)>> AND earlier.sequence < claim.sequence
  RETURN earlier ORDER BY earlier.universe DESC, earlier.slot DESC, earlier.sequence DESC LIMIT 1
}
CREATE (claim)-[:SUPERSEDES]->(earlier)
