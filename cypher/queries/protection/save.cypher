// Protects a claim, or replaces its protection.
// $protection: its properties
MERGE (protection:Protection {universe: $protection.universe, claim: $protection.claim})
SET protection = $protection
