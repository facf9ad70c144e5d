// Ends the protection of some claims.
// $universe: its id
// $claims: their ids
UNWIND $claims AS claim
MATCH (protection:Protection {universe: $universe, claim: claim}) USING INDEX protection:Protection(universe, claim)
DELETE protection
