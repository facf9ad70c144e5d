// The newest current claims of some kinds that are about an entity.
// $asks: views, each with an `entity` and `kinds`
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (claim)-[about:ABOUT]->() USING INDEX about:ABOUT(universe, entity, order)
  WHERE about.universe = ask.universe AND about.entity = ask.entity AND about.order IS NOT NULL
  WITH ask, claim ORDER BY about.universe DESC, about.entity DESC, about.order DESC
  WITH claim, CASE WHEN claim.kind IN ask.kinds THEN <<visible_status(claim)>> END AS status WHERE status = 'CURRENT'
  RETURN claim LIMIT $rows
}
RETURN ask.n AS n, claim.uid AS finds, claim.order AS place, claim.kind AS kind, claim.subject AS subject,
  claim.key AS key
