// A universe's retention log, by id.
// $universe: its id
MATCH (node:Pruning) USING INDEX node:Pruning(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
