// A universe's what-ifs, newest first. It has only a few.
// $universe: its id
MATCH (whatIf:WhatIf) USING INDEX whatIf:WhatIf(universe, uid)
WHERE whatIf.universe = $universe AND whatIf.uid IS NOT NULL
RETURN properties(whatIf) AS what_if
ORDER BY whatIf.created_at DESC, whatIf.uid
