// in_slot(@claim, @slot): matches the claims that have held a slot, as far as the viewer knows.
// The index is only used with a condition on sequence, which the caller adds.
MATCH (@claim:Claim)
USING INDEX @claim:Claim(universe, slot, sequence)
WHERE @claim.universe = ask.universe AND @claim.slot = @slot AND NOT @claim.retconned AND <<visible(@claim)>>
