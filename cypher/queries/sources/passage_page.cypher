// A page of a source's passages, in order.
// $asks: views, each with a `source` and the position `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
MATCH (source:Source {universe: ask.universe, uid: ask.source})
USING INDEX source:Source(universe, uid)
WHERE <<readable(source)>>
CALL (ask) {
  MATCH (passage:Passage) USING INDEX passage:Passage(universe, source, position)
  WHERE passage.universe = ask.universe AND passage.source = ask.source AND passage.position > ask.after
    AND passage.withdrawn IS NULL
  RETURN passage ORDER BY passage.universe, passage.source, passage.position LIMIT $rows
}
RETURN ask.n AS n, [passage.position] AS place, properties(passage) AS passage
