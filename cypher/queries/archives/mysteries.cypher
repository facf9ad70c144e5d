// A universe's mysteries, by id.
// $universe: its id
MATCH (node:Mystery) USING INDEX node:Mystery(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
