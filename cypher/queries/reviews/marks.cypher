// How many of a review's changes have each status, and the positions of those with each mark.
// $review: its id
MATCH (change:Change) USING INDEX change:Change(review, position)
WHERE change.review = $review AND change.position IS NOT NULL
RETURN change.status AS status, change.mark AS mark, count(*) AS total,
  collect(CASE WHEN change.mark IS NOT NULL THEN change.position END) AS positions
