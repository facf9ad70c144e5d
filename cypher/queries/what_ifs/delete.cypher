// Deletes some what-ifs.
// $universe: its id
// $uids: theirs
UNWIND $uids AS uid
MATCH (whatIf:WhatIf {universe: $universe, uid: uid}) USING INDEX whatIf:WhatIf(universe, uid)
DELETE whatIf
