// Every claim that has held a slot.
// $asks: views, each with the slot as `key`
UNWIND $asks AS ask
<<in_slot(claim, ask.key)>> AND claim.sequence IS NOT NULL
RETURN ask.n AS n, [<<with_endings(claim)>>] AS records
