// A universe's commits, oldest first.
// $universe: its id
MATCH (node:Commit) USING INDEX node:Commit(universe, number)
WHERE node.universe = $universe AND node.number IS NOT NULL
WITH node ORDER BY node.universe, node.number
RETURN properties(node)
