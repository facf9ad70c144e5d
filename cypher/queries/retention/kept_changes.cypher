// What was sent for the changes of the next reviews, in the order that those were last saved. A review that was
// discarded whole gives none, and nor does a change that has no id of evidence in it.
// $universe: its id
// $serial: the serial to begin at
// $review: the id there to begin after
// $rows: the most reviews
MATCH (review:Review) USING INDEX review:Review(universe, serial)
WHERE review.universe = $universe AND review.serial >= $serial AND (review.serial > $serial OR review.uid > $review)
WITH review ORDER BY review.universe, review.serial, review.uid LIMIT $rows
RETURN review.serial AS serial, review.uid AS review, COLLECT {
  WITH review WHERE review.status <> 'DISCARDED' OR review.commits IS NOT NULL
  MATCH (change:Change) USING INDEX change:Change(review, position)
  WHERE change.review = review.uid AND change.position IS NOT NULL
  UNWIND [change.input, change.as_proposed] AS sent
  WITH sent WHERE sent CONTAINS 'src_' OR sent CONTAINS 'psg_' OR sent CONTAINS 'trn_'
  RETURN sent
} AS sent
ORDER BY serial, review
