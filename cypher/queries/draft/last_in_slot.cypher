// The last claim of a slot by the view's story time.
// $asks: views, each with the slot as `key`
UNWIND $asks AS ask
CALL (ask) {
  <<last_in_slot(claim, ask.key)>>
  RETURN claim
}
RETURN ask.n AS n, [<<with_endings(claim)>>] AS records
