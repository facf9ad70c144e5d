// Stores a review and some of its changes, new or changed.
// $review: all its properties
// $rows: all the properties of each change
MERGE (review:Review {uid: $review.uid})
SET review = $review
WITH review
UNWIND $rows AS row
MERGE (change:Change {review: row.review, position: row.position})
SET change = row
