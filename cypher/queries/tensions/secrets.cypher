// For a keeper: the newest current secrets that some character other than their subject has been told.
// $ask: a view, with the `kinds` of claim
// $rows: the most rows
WITH $ask AS ask
MATCH (claim:Claim) USING INDEX claim:Claim(universe, order)
WHERE claim.universe = ask.universe AND claim.order IS NOT NULL
WITH claim, CASE
  WHEN NOT claim.kind IN ask.kinds OR claim.subject IS NULL THEN null
  WHEN none(knower IN coalesce(claim.known_to, []) WHERE knower <> claim.subject) THEN null
  WHEN <<is_secret(claim)>> THEN <<visible_status(claim)>>
END AS status
WHERE status = 'CURRENT'
WITH claim ORDER BY claim.universe DESC, claim.order DESC LIMIT $rows
RETURN properties(claim) AS claim
