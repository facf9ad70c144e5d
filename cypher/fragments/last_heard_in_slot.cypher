// last_heard_in_slot(@claim, @slot): as last_in_slot, for anyone but a keeper, and with the slot in a variable. It takes
// the last public claim and the last that each character was told, so that it reads none of the secrets in between.
CALL (ask, @slot) {
  MATCH (@claim:Claim) USING INDEX @claim:Claim(universe, public_slot, sequence)
  WHERE @claim.universe = ask.universe AND @claim.public_slot = @slot AND @claim.sequence < ask.upto
    AND NOT @claim.retconned AND <<begun(@claim)>> AND <<visible(@claim)>>
  RETURN @claim ORDER BY @claim.universe DESC, @claim.public_slot DESC, @claim.sequence DESC LIMIT 1
  UNION ALL
  UNWIND ask.knowers AS _knower
  CALL (ask, @slot, _knower) {
    MATCH (@claim)-[_edge:KNOWN_TO]->() USING INDEX _edge:KNOWN_TO(universe, knower, slot, sequence)
    WHERE _edge.universe = ask.universe AND _edge.knower = _knower AND _edge.slot = @slot AND _edge.sequence < ask.upto
    WITH ask, @claim ORDER BY _edge.universe DESC, _edge.knower DESC, _edge.slot DESC, _edge.sequence DESC
    WITH @claim, CASE WHEN NOT @claim.retconned AND <<begun(@claim)>> THEN <<visible(@claim)>> END AS _holds WHERE _holds
    RETURN @claim LIMIT 1
  }
  RETURN @claim
}
WITH * ORDER BY @claim.sequence DESC LIMIT 1
