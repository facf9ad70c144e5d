// The current claims that belong to no one entity's page: lorebook entries, and the world's axioms.
// It gives only what a scan needs, since few of them will be used.
// $ask: a view
// $entries: the most lorebook entries
// $axioms: the most axioms
WITH $ask AS ask
CALL (ask) {
  MATCH (claim:Context) USING INDEX claim:Context(universe, order)
  WHERE claim.universe = ask.universe AND claim.order IS NOT NULL
  WITH ask, claim ORDER BY claim.universe, claim.order
  WITH claim, CASE WHEN claim.activation IS NOT NULL THEN <<visible_status(claim)>> END AS status
  WHERE status = 'CURRENT'
  RETURN claim LIMIT $entries
  UNION ALL
  MATCH (claim:Axiom) USING INDEX claim:Axiom(universe, order)
  WHERE claim.universe = ask.universe AND claim.order IS NOT NULL
  WITH ask, claim ORDER BY claim.universe, claim.order
  WITH claim, CASE WHEN claim.subject IS NULL THEN <<visible_status(claim)>> END AS status
  WHERE status = 'CURRENT'
  RETURN claim LIMIT $axioms
}
RETURN claim.uid AS uid, claim.order AS place, claim.activation AS activation, claim.text AS text
