// A universe's annotations, by id.
// $universe: its id
MATCH (node:Annotation) USING INDEX node:Annotation(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
