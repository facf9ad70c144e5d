// The changes of some reviews that did not become canon, each with the status of its review.
// $reviews: their ids
// $withdrawn: the reason of those that no keeper rejected
UNWIND $reviews AS uid
MATCH (review:Review {uid: uid}) USING INDEX review:Review(uid)
MATCH (change:Change) USING INDEX change:Change(review, position)
WHERE change.review = uid AND change.position IS NOT NULL AND change.status <> 'COMMITTED'
  AND coalesce(change.reason <> $withdrawn, true)
RETURN properties(change) AS change, review.status AS review
