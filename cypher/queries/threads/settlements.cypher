// The current facts that let two claims both stand, as a mystery or with an explanation, oldest first.
// $ask: a view
WITH $ask AS ask
MATCH (claim:Claim) USING INDEX claim:Claim(universe, order)
WHERE claim.universe = ask.universe AND claim.order >= 0 AND claim.settles IS NOT NULL
WITH ask, claim WHERE <<visible_status(claim)>> = 'CURRENT'
RETURN properties(claim) AS fact ORDER BY claim.order
