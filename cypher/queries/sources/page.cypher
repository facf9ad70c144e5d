// A page of the sources that a view may read, in the order they were added or last edited.
// $asks: views, each with the place `after` which its page begins, `words` that a title must contain,
//   and whether to list the `removed` ones instead
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  MATCH (source:Source) USING INDEX source:Source(universe, number)
  WHERE source.universe = ask.universe AND source.number IS NOT NULL AND <<readable(source)>>
    AND (source.removed_at IS NOT NULL) = ask.removed AND toLower(source.title) CONTAINS toLower(ask.words)
  WITH ask, [source.number] AS place, {source: properties(source), audience: <<source_audience(source)>>} AS shown
  <<counted_page(shown, place)>>
}
RETURN ask.n AS n, total, rows
