// The newest claims of some kinds that are about an entity and in a search's scope.
// $asks: scopes, each with an `entity` and `kinds`
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (claim)-[about:ABOUT]->() USING INDEX about:ABOUT(universe, entity, order)
  WHERE about.universe = ask.universe AND about.entity = ask.entity AND about.order IS NOT NULL
  WITH ask, claim ORDER BY about.universe DESC, about.entity DESC, about.order DESC
  WITH claim, CASE WHEN claim.kind IN ask.kinds THEN <<claim_in_scope(claim)>> END AS wanted WHERE wanted
  RETURN claim LIMIT $rows
}
RETURN collect(claim {n: ask.n, finds: claim.uid, place: claim.order, .kind, .subject, .key}) AS packed
