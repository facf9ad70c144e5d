// The changes of some reviews, review by review and then by position.
// $reviews: their ids
UNWIND $reviews AS review
CALL (review) {
  MATCH (node:Change) USING INDEX node:Change(review, position)
  WHERE node.review = review AND node.position IS NOT NULL
  RETURN node ORDER BY node.review, node.position
}
RETURN properties(node)
