// Closes open changes that their file no longer bears out. Having no finding, they count as nobody's rejection.
// $rows: the `review` and `position` of each
// $reason: what is shown for them
UNWIND $rows AS row
MATCH (change:Change {review: row.review, position: row.position}) USING INDEX change:Change(review, position)
WHERE change.status = 'OPEN'
SET change.status = 'REJECTED', change.reason = $reason, change.finding = null
