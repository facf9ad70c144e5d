// A universe's claims that pass a sieve, each with its endings.
// $ask: a view, with a `sieve`, and `resting` if only those that depend on another are wanted
// $rows: the most rows
WITH $ask AS ask
MATCH (claim:Claim) USING INDEX claim:Claim(universe, order)
WHERE claim.universe = ask.universe AND claim.order IS NOT NULL
WITH ask, claim, CASE WHEN ask.resting AND claim.depends_on[0] IS NULL THEN false ELSE <<sifted(claim)>> END AS wanted
WHERE wanted
WITH ask, claim LIMIT $rows
RETURN <<with_endings(claim)>> AS records
