// How many claims pass a filter.
// $asks: views, each with a filter
UNWIND $asks AS ask
CALL (ask) {
  <<claims_wanted(claim)>>
  RETURN count(claim) AS total
}
RETURN ask.n AS n, total
