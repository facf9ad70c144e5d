// A page of the claims about an entity, newest first. The index on the edges makes a hub's page as cheap
// as any other.
// $asks: views, each with an `entity`, a filter and the order `before` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (claim)-[about:ABOUT]->() USING INDEX about:ABOUT(universe, entity, order)
  WHERE about.universe = ask.universe AND about.entity = ask.entity AND about.order < ask.before
  WITH ask, claim ORDER BY about.universe DESC, about.entity DESC, about.order DESC
  <<if_wanted(claim)>>
  RETURN claim, status LIMIT $rows
}
RETURN collect({n: ask.n, place: [claim.order], claim: properties(claim), status: status}) AS packed
