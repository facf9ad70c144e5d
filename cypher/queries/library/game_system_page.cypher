// A page of game systems by name.
// $asks: each with the ids that it is `only` of, or null, and the place `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (system:GameSystem)
  WHERE coalesce(system.uid IN ask.only, true)
  <<counted_page(system, [system.key])>>
}
RETURN ask.n AS n, total, rows
