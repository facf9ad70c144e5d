// The claims by which something belongs to a faction in a view: relationships of some types, and placements.
// $ask: the view, with those `types`
// $rows: the most rows
WITH $ask AS ask
MATCH (claim:Claim) USING INDEX claim:Claim(universe, order)
WHERE claim.universe = ask.universe AND claim.order IS NOT NULL
WITH ask, claim, CASE
  WHEN claim.kind <> 'PLACEMENT' AND NOT coalesce(claim.type IN ask.types, false) THEN null
  WHEN EXISTS { <<versions(record, claim.object)>> AND <<live(record)>> AND record.kind = 'FACTION' }
    THEN <<visible_status(claim)>>
END AS status
WHERE status = 'CURRENT'
RETURN claim.uid AS uid, claim.subject AS subject, claim.object AS object, coalesce(claim.type, 'INSIDE') AS type,
  null AS weight, claim.order AS order, <<is_secret(claim)>> AS secret
LIMIT $rows
