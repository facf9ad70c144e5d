// The values that some slots of states hold at the view's story time, for a keeper.
// $ask: a view
// $slots: the slots
WITH $ask AS ask
UNWIND $slots AS slot
CALL (ask, slot) {
  <<last_in_slot(claim, slot)>>
  RETURN claim
}
WITH slot, claim, <<ended(claim)>> AS has_ended WHERE NOT has_ended
RETURN slot, claim.value AS value
