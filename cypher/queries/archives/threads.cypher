// A universe's threads, by id.
// $universe: its id
MATCH (node:Thread) USING INDEX node:Thread(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
