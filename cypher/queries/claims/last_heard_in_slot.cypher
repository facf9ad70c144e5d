// A slot's last visible claim by the view's story time, for anyone else. It takes the last public one and the
// last that each character was told, so that it reads none of the secrets in between.
// $asks: views, each with a `slot`
UNWIND $asks AS ask
CALL (ask) {
  CALL (ask) {
    MATCH (claim:Claim) USING INDEX claim:Claim(universe, public_slot, sequence)
    WHERE claim.universe = ask.universe AND claim.public_slot = ask.slot AND claim.sequence < ask.upto
      AND NOT claim.retconned AND <<begun(claim)>> AND <<visible(claim)>>
    RETURN claim ORDER BY claim.universe DESC, claim.public_slot DESC, claim.sequence DESC LIMIT 1
    UNION ALL
    UNWIND ask.knowers AS knower
    CALL (ask, knower) {
      MATCH (claim)-[told:KNOWN_TO]->() USING INDEX told:KNOWN_TO(universe, knower, slot, sequence)
      WHERE told.universe = ask.universe AND told.knower = knower AND told.slot = ask.slot AND told.sequence < ask.upto
      WITH ask, claim ORDER BY told.universe DESC, told.knower DESC, told.slot DESC, told.sequence DESC
      WITH claim, CASE WHEN NOT claim.retconned AND <<begun(claim)>> THEN <<visible(claim)>> END AS holds WHERE holds
      RETURN claim LIMIT 1
    }
    RETURN claim
  }
  RETURN claim ORDER BY claim.sequence DESC LIMIT 1
}
RETURN ask.n AS n, properties(claim) AS claim, CASE WHEN <<ended(claim)>> THEN 'PAST' ELSE 'CURRENT' END AS status
