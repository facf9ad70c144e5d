// What keepers rejected in some reviews.
// $reviews: their ids
UNWIND $reviews AS review
MATCH (change:Change) USING INDEX change:Change(review, position)
WHERE change.review = review AND change.position IS NOT NULL AND change.status = 'REJECTED'
RETURN properties(change) AS change
