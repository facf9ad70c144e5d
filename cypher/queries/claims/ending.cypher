// The earliest ending of a claim that the viewer has heard of.
// $asks: views, each with the claim's `uid`
UNWIND $asks AS ask
CALL (ask) {
  <<endings(ending, ask)>>
  RETURN ending ORDER BY ending.moment IS NOT NULL, ending.moment, ending.commit, ending.uid LIMIT 1
}
RETURN ask.n AS n, properties(ending) AS ending
