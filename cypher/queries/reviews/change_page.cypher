// A page of a review's changes, in order.
// $asks: each with a `review`, a `status` and the position `after` which its page begins
// $rows: the most rows for each
UNWIND $asks AS ask
CALL (ask) {
  <<changes_wanted(change)>> AND change.position > ask.after
  RETURN change ORDER BY change.review, change.position LIMIT $rows
}
RETURN ask.n AS n, [change.position] AS place, properties(change) AS change
