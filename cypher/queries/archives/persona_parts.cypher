// A universe's personas' parts, by persona.
// $universe: its id
MATCH (node:PersonaPart) USING INDEX node:PersonaPart(universe, persona)
WHERE node.universe = $universe AND node.persona IS NOT NULL
WITH node ORDER BY node.universe, node.persona
RETURN properties(node)
