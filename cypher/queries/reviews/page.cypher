// A page of reviews, newest first.
// $asks: each with a `universe`, a filter and the number `before` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  <<reviews_wanted(review)>> AND review.number < ask.before
  RETURN review ORDER BY review.universe DESC, review.number DESC LIMIT $rows
}
RETURN ask.n AS n, [review.number] AS place, properties(review) AS review
