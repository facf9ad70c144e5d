// A universe's marks of finished imports, by source.
// $universe: its id
MATCH (node:Reading) USING INDEX node:Reading(universe, source)
WHERE node.universe = $universe AND node.source IS NOT NULL
WITH node ORDER BY node.universe, node.source
RETURN properties(node)
