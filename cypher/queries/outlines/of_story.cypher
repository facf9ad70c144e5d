// A story's outlines, oldest first.
// $universe: its id
// $story: its id
MATCH (node:Outline) USING INDEX node:Outline(universe, story)
WHERE node.universe = $universe AND node.story = $story
RETURN properties(node) AS node ORDER BY node.created_at, node.uid
