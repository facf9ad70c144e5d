// A page of multiverses by name.
// $asks: each with the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (multiverse:Multiverse)
  <<counted_page(multiverse, [multiverse.key])>>
}
RETURN ask.n AS n, total, rows
