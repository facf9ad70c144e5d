// Stores a what-if, or replaces it.
// $what_if: its properties
MERGE (whatIf:WhatIf {universe: $what_if.universe, uid: $what_if.uid})
SET whatIf = $what_if
