// A universe's recaps, by id.
// $universe: its id
MATCH (node:Recap) USING INDEX node:Recap(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
