// A slot's last claim by the view's story time, for a keeper.
// $asks: views, each with a `slot`
UNWIND $asks AS ask
CALL (ask) {
  <<last_in_slot(claim, ask.slot)>>
  RETURN claim
}
RETURN ask.n AS n, properties(claim) AS claim, CASE WHEN <<ended(claim)>> THEN 'PAST' ELSE 'CURRENT' END AS status
