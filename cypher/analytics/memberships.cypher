// The claims by which something belongs to a faction in a view: relationships of some types, and placements.
// $ask: the view, with those `types`
// $rows: the most rows
WITH $ask AS ask
CALL (ask) {
  MATCH (claim:Relationship) USING INDEX claim:Relationship(universe, order)
  WHERE claim.universe = ask.universe AND claim.order IS NOT NULL AND claim.type IN ask.types
  RETURN claim
  UNION ALL
  MATCH (claim:Placement) USING INDEX claim:Placement(universe, order)
  WHERE claim.universe = ask.universe AND claim.order IS NOT NULL
  RETURN claim
}
WITH ask, claim, CASE
  WHEN EXISTS { <<versions(record, claim.object)>> AND <<live(record)>> AND record.kind = 'FACTION' }
    THEN <<visible_status(claim)>>
END AS status
WHERE status = 'CURRENT'
RETURN claim.uid AS uid, claim.subject AS subject, claim.object AS object, coalesce(claim.type, 'INSIDE') AS type,
  null AS weight, claim.order AS order, <<is_secret(claim)>> AS secret
LIMIT $rows
