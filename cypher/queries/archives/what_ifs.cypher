// A universe's what-ifs, by id.
// $universe: its id
MATCH (node:WhatIf) USING INDEX node:WhatIf(universe, uid)
WHERE node.universe = $universe AND node.uid IS NOT NULL
WITH node ORDER BY node.universe, node.uid
RETURN properties(node)
