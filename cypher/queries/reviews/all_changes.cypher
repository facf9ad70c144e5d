// All the changes of a review, in order.
// $review: its id
MATCH (change:Change) USING INDEX change:Change(review, position)
WHERE change.review = $review AND change.position IS NOT NULL
RETURN properties(change) AS change
ORDER BY change.review, change.position
