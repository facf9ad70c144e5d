// The passages of a universe's sources, by source and position. Withdrawn ones may share a position.
// $universe: its id
MATCH (node:Passage) USING INDEX node:Passage(universe, source, position)
WHERE node.universe = $universe AND node.source IS NOT NULL AND node.position IS NOT NULL AND NOT node:Turn
WITH node ORDER BY node.universe, node.source, node.position, node.uid
RETURN properties(node)
