// A universe's sources, in the order they were added.
// $universe: its id
MATCH (node:Source) USING INDEX node:Source(universe, number)
WHERE node.universe = $universe AND node.number IS NOT NULL
WITH node ORDER BY node.universe, node.number
RETURN properties(node)
