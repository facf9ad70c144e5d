// A universe's summaries, by id.
// $universe: its id
MATCH (node:Summary) USING INDEX node:Summary(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
