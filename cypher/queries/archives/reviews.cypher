// A universe's reviews, in the order they were opened.
// $universe: its id
MATCH (node:Review) USING INDEX node:Review(universe, number)
WHERE node.universe = $universe AND node.number IS NOT NULL
WITH node ORDER BY node.universe, node.number
RETURN properties(node)
