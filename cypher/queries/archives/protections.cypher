// A universe's protections, by claim.
// $universe: its id
MATCH (node:Protection) USING INDEX node:Protection(universe, claim)
WHERE node.universe = $universe AND node.claim IS NOT NULL
WITH node ORDER BY node.universe, node.claim
RETURN properties(node)
