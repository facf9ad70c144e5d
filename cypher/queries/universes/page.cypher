// A page of universes by name.
// $asks: each with `deleted`, a `multiverse` and the `only` id that may answer, if any, and a place `after`
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (universe:Universe)
  WHERE (universe.deleted_at IS NOT NULL) = ask.deleted AND coalesce(universe.uid = ask.only, true)
    AND universe.hidden_by IS NULL AND (ask.multiverse IS NULL OR universe.multiverse = ask.multiverse)
  WITH ask, universe, [universe.sort, universe.uid] AS place
  <<counted_page(universe, place)>>
}
RETURN ask.n AS n, total, rows
