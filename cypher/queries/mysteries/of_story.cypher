// A story's mysteries, oldest first.
// $universe: its id
// $story: its id
MATCH (node:Mystery) USING INDEX node:Mystery(universe, story)
WHERE node.universe = $universe AND node.story = $story
RETURN properties(node) AS node ORDER BY node.created_at, node.uid
