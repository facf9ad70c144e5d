// A universe's sealed ranges, by id.
// $universe: its id
MATCH (node:SealedRange) USING INDEX node:SealedRange(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
