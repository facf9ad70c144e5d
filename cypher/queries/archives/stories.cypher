// A universe's stories, by id.
// $universe: its id
MATCH (node:Story) USING INDEX node:Story(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
