// What keepers rejected in some reviews.
// $reviews: their ids
// $withdrawn: the reason of those that no keeper rejected
UNWIND $reviews AS review
MATCH (change:Change) USING INDEX change:Change(review, position)
WHERE change.review = review AND change.position IS NOT NULL AND change.status = 'REJECTED'
  AND coalesce(change.reason <> $withdrawn, true)
RETURN properties(change) AS change
