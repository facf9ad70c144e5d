// How many claims have held a slot.
// $asks: views, each with a `slot`
UNWIND $asks AS ask
RETURN ask.n AS n, COUNT { <<in_slot(claim, ask.slot)>> AND claim.sequence IS NOT NULL } AS total
