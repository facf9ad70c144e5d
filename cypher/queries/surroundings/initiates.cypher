// For a keeper: the characters whose view of a claim, or of its slot, may not be the public one. They were told
// of one of its claims, of an ending of one, or of an entity that one refers to.
// $ask: a view with the claim's `uid`, and its `slot` if it has one
WITH $ask AS ask
CALL (ask) {
  <<in_slot(claim, ask.slot)>> AND claim.sequence IS NOT NULL
  RETURN claim
  UNION
  <<versions(claim, ask.uid)>> AND <<live(claim)>>
  RETURN claim
}
UNWIND [claim.known_to]
  + COLLECT { <<endings(ending, claim)>> RETURN ending.known_to }
  + COLLECT { UNWIND claim.entities AS entity <<names(name, entity)>> RETURN name.known_to } AS told
UNWIND told AS uid
RETURN DISTINCT uid
