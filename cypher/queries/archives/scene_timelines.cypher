// A universe's scenes' timelines, by id.
// $universe: its id
MATCH (node:SceneTimeline) USING INDEX node:SceneTimeline(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
