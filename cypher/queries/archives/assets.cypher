// A universe's assets, the removed ones too, by id. Uploads are left out.
// $universe: its id
MATCH (node:Asset) USING INDEX node:Asset(universe, uid)
WHERE node.universe = $universe AND node.uid STARTS WITH 'ast_'
WITH node ORDER BY node.universe, node.uid
RETURN properties(node) AS asset
