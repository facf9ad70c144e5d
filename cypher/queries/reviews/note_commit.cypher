// Notes that changes were committed just as they were staged.
// $review: its id
// $commit: the commit's number, or null if they changed nothing
// $rows: their positions
UNWIND $rows AS position
MATCH (change:Change {review: $review, position: position}) USING INDEX change:Change(review, position)
SET change.status = 'COMMITTED', change.commit = $commit, change.mark = null, change.mark_reason = null
