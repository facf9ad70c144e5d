// Deletes reviews with their changes.
// $universe: its id
// $rows: their ids
UNWIND $rows AS uid
MATCH (review:Review {uid: uid}) USING INDEX review:Review(uid)
WHERE review.universe = $universe
CALL (uid) {
  MATCH (change:Change) USING INDEX change:Change(review, position)
  WHERE change.review = uid AND change.position IS NOT NULL
  DELETE change
}
DELETE review
