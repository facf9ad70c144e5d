// A page of a universe's retention log, newest first.
// $asks: each with a `universe` and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (pruning:Pruning) USING INDEX pruning:Pruning(universe, uid)
  WHERE pruning.universe = ask.universe AND pruning.uid IS NOT NULL
  WITH ask, pruning, [-pruning.created_at.epochSeconds, -pruning.created_at.microsecond, pruning.uid] AS place
  <<counted_page(pruning, place)>>
}
RETURN ask.n AS n, total, rows
