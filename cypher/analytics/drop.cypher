// Frees a projection, if it is there.
// $name: its name
CALL gds.graph.drop($name, false) YIELD graphName
RETURN graphName AS name
