// The newest current claims of some kinds that are about an entity.
// $asks: views, each with an `entity` and `kinds`
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (claim)-[about:ABOUT]->() USING INDEX about:ABOUT(universe, entity, order)
  WHERE about.universe = ask.universe AND about.entity = ask.entity AND about.order IS NOT NULL
    AND claim.kind IN ask.kinds AND <<visible(claim)>> AND <<status(claim)>> = 'CURRENT'
  RETURN claim ORDER BY about.universe DESC, about.entity DESC, about.order DESC LIMIT $rows
}
RETURN ask.n AS n, claim.uid AS finds, claim.order AS place, claim.kind AS kind, claim.subject AS subject,
  claim.key AS key
