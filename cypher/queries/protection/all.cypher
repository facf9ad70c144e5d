// A universe's protections, newest first.
// $universe: its id
MATCH (protection:Protection) USING INDEX protection:Protection(universe, claim)
WHERE protection.universe = $universe AND protection.claim IS NOT NULL
WITH protection ORDER BY protection.created_at DESC, protection.claim
RETURN properties(protection) AS protection
