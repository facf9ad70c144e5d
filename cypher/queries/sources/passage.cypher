// Passages by id.
// $asks: views, each with a `uid`
UNWIND $asks AS ask
MATCH (source)-[:HAS_PASSAGE]->(passage:Passage {universe: ask.universe, uid: ask.uid})
USING INDEX passage:Passage(universe, uid)
WHERE <<readable(source)>>
RETURN ask.n AS n, properties(passage) AS passage
