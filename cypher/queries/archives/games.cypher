// A universe's games, by id.
// $universe: its id
MATCH (node:Game) USING INDEX node:Game(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
