// Redraws SUPERSEDES, in the keeper's present, around each place in a slot where a claim came or went.
// No record closes and no read follows these edges: every view works out supersession from rank.
// $universe: its id
// $commit: the number of the commit being made
// $rows: each place's `slot` and `rank`
WITH {universe: $universe, head: $commit, all: true, knowers: []} AS ask
UNWIND $rows AS row
CALL (ask, row) {
  MATCH (here:Claim {universe: $universe, slot: row.slot, rank: row.rank})
  USING INDEX here:Claim(universe, slot, rank)
  RETURN here AS claim
  UNION
  <<in_slot(next, row.slot)>> AND next.rank > row.rank
  RETURN next AS claim ORDER BY next.universe, next.slot, next.rank LIMIT 1
}
WITH DISTINCT ask, claim
CALL (claim) {
  MATCH (claim)-[outdated:SUPERSEDES]->()
  DELETE outdated
}
WITH ask, claim WHERE claim.until IS NULL AND NOT claim.retconned
CALL (ask, claim) {
  <<in_slot(earlier, claim.slot)>> AND earlier.rank < claim.rank
  RETURN earlier ORDER BY earlier.universe DESC, earlier.slot DESC, earlier.rank DESC LIMIT 1
}
CREATE (claim)-[:SUPERSEDES]->(earlier)
