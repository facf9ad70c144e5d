// The projections that Canonry has made. Fails on a server that has no Graph Data Science.
// $prefix: how their names begin
CALL gds.graph.list() YIELD graphName
WHERE graphName STARTS WITH $prefix
RETURN graphName AS name
