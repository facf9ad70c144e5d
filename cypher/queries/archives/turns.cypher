// A universe's turns, by id.
// $universe: its id
MATCH (node:Turn) USING INDEX node:Turn(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
