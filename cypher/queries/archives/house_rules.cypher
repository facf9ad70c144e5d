// A universe's house rules, by id.
// $universe: its id
MATCH (node:HouseRule) USING INDEX node:HouseRule(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
