// The changes of imports that were rejected, and those still open in some of their reviews.
// $universe: its id
// $reviews: the ids of those reviews
MATCH (review:Review) USING INDEX review:Review(universe, number)
WHERE review.universe = $universe AND review.number IS NOT NULL AND review.source IS NOT NULL
WITH review, review.status = 'OPEN' AND review.uid IN $reviews AS is_waiting
CALL (review, is_waiting) {
  MATCH (change:Change) USING INDEX change:Change(review, position)
  WHERE change.review = review.uid AND change.position IS NOT NULL
    AND (change.status = 'REJECTED' OR is_waiting AND change.status = 'OPEN') AND change.finding IS NOT NULL
  RETURN change
}
RETURN change {.uid, .review, .status, .finding, .passage, .edited_by} AS change
