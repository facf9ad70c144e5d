// A universe's records, open and closed, by id and then by commit.
// $universe: its id
MATCH (node:Record) USING INDEX node:Record(universe, uid, since)
WHERE node.universe = $universe AND node.uid IS NOT NULL AND node.since IS NOT NULL
WITH node ORDER BY node.universe, node.uid, node.since
RETURN properties(node)
