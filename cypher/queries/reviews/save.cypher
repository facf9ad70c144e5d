// Stores a review, new or changed.
// $review: all its properties
MERGE (review:Review {uid: $review.uid})
SET review = $review
