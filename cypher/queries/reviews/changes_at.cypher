// The changes at some positions of a review.
// $review: its id
// $positions: the positions
UNWIND $positions AS position
MATCH (change:Change {review: $review, position: position}) USING INDEX change:Change(review, position)
RETURN properties(change) AS change
