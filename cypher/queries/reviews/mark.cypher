// Marks open changes, or takes their marks away.
// $review: its id
// $positions: those of the changes
// $mark: the mark, or null
// $reason: why they are to be rejected, or null
UNWIND $positions AS position
MATCH (change:Change {review: $review, position: position}) USING INDEX change:Change(review, position)
WHERE change.status = 'OPEN'
SET change.mark = $mark, change.mark_reason = $reason
