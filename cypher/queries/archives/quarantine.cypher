// A universe's quarantined narration, by id.
// $universe: its id
MATCH (node:Quarantined) USING INDEX node:Quarantined(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
