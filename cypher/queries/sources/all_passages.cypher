// All the passages of sources, withdrawn ones too.
// $asks: each with a `universe` and a `source`
UNWIND $asks AS ask
MATCH (:Source {universe: ask.universe, uid: ask.source})-[:HAS_PASSAGE]->(passage)
RETURN ask.n AS n, properties(passage) AS passage ORDER BY passage.position
