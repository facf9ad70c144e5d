// The version of Graph Data Science. Listing its graphs fails if it is installed but may not run.
CALL gds.graph.list() YIELD graphName
WITH count(graphName) AS graphs
RETURN gds.version() AS version, graphs
