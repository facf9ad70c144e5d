// The reviews that were discarded long enough ago and made no commit.
// A reconciliation's waits as long as an import's, since it is what keeps its proposals from coming back.
// $ask: a `universe`, the time `before` which, that time `for_imports`, and the `first` and `last` number to look at
WITH $ask AS ask
MATCH (review:Review) USING INDEX review:Review(universe, number)
WHERE review.universe = ask.universe AND review.number >= ask.first AND review.number + 0 <= ask.last
  AND review.status = 'DISCARDED' AND review.commits IS NULL
  AND coalesce(review.updated_at, review.created_at)
    <= CASE WHEN review.source IS NOT NULL OR review.is_reconciliation THEN ask.for_imports ELSE ask.before END
RETURN review.number AS place, review.uid AS uid, review.title AS title, [] AS holders, COUNT {
  MATCH (change:Change) USING INDEX change:Change(review, position)
  WHERE change.review = review.uid AND change.position IS NOT NULL
} AS changes
ORDER BY place
