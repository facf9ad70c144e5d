// A universe's retention policy, if it has one.
// $universe: its id
MATCH (node:RetentionPolicy) USING INDEX node:RetentionPolicy(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
