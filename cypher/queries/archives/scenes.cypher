// A universe's scenes, by id.
// $universe: its id
MATCH (node:Scene) USING INDEX node:Scene(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
