// Sources by id, with who may read them.
// $asks: views, each with a `uid`
UNWIND $asks AS ask
MATCH (source:Source {universe: ask.universe, uid: ask.uid})
USING INDEX source:Source(universe, uid)
WHERE <<readable(source)>>
RETURN ask.n AS n, properties(source) AS source, <<source_audience(source)>> AS audience
