// The changes that bear on what a reconciliation may propose: its own, and any that joins entities or parts them.
// $universe: its id
// $serial: only of the reviews saved after this
MATCH (review:Review) USING INDEX review:Review(universe, serial)
WHERE review.universe = $universe AND review.serial > $serial
MATCH (change:Change) USING INDEX change:Change(review, position)
WHERE change.review = review.uid AND change.position IS NOT NULL
  AND (change.status <> 'OPEN' OR review.status = 'OPEN')
  AND (review.is_reconciliation
    OR any(mark IN ['{"mergeEntities"', '{"splitEntity"', '"distinct": true'] WHERE change.input CONTAINS mark))
RETURN change {.uid, .status, .input, .pins, finding: CASE WHEN review.is_reconciliation THEN change.finding END}
  AS change
