// A universe's runs of the Tracker, by id.
// $universe: its id
MATCH (node:TrackerRun) USING INDEX node:TrackerRun(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
