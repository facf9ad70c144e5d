// The windows of a universe's runs of the Tracker, by run and position.
// $universe: its id
MATCH (node:TrackerWindow) USING INDEX node:TrackerWindow(universe, run, position)
WHERE node.universe = $universe AND node.run IS NOT NULL AND node.position IS NOT NULL
WITH node ORDER BY node.universe, node.run, node.position
RETURN properties(node)
