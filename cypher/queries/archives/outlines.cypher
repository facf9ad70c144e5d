// A universe's outlines, by id.
// $universe: its id
MATCH (node:Outline) USING INDEX node:Outline(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
