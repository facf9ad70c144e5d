// Passages by id, withdrawn ones too, each with the authority that it carries.
// $asks: views, each with a `uid`
UNWIND $asks AS ask
MATCH (source)-[:HAS_PASSAGE]->(passage:Passage {universe: ask.universe, uid: ask.uid})
USING INDEX passage:Passage(universe, uid)
WHERE <<readable(source)>>
RETURN ask.n AS n,
  CASE WHEN source.authority IS NULL THEN properties(passage) ELSE passage {.*, voice: source.authority} END AS passage
