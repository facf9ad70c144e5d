// The relationships that hold in a view.
// $ask: the view, with the `types` wanted and the `kinds` that both ends must have, each null for any
// $rows: the most rows
WITH $ask AS ask
MATCH (claim:Relationship) USING INDEX claim:Relationship(universe, order)
WHERE claim.universe = ask.universe AND claim.order IS NOT NULL
WITH ask, claim, CASE
  WHEN NOT coalesce(claim.type IN ask.types, true) THEN null
  WHEN ask.kinds IS NULL THEN <<visible_status(claim)>>
  WHEN all(end IN claim.entities WHERE EXISTS { <<versions(record, end)>> AND <<live(record)>> AND record.kind IN ask.kinds })
    THEN <<visible_status(claim)>>
END AS status
WHERE status = 'CURRENT'
RETURN claim.uid AS uid, claim.subject AS subject, claim.object AS object, claim.type AS type, claim.weight AS weight,
  claim.order AS order, <<is_secret(claim)>> AS secret
LIMIT $rows
