// reviews_wanted(@review): matches the reviews with the ask's proposer, status, source and refusals, if it has any.
// The index is only used with a condition on number, which the caller adds.
MATCH (@review:Review) USING INDEX @review:Review(universe, number)
WHERE @review.universe = ask.universe AND coalesce(@review.proposer = ask.proposer, true)
  AND coalesce(@review.status = ask.status, true) AND (ask.source IS NULL OR @review.source = ask.source)
  AND CASE WHEN ask.refused THEN @review.has_refusals ELSE true END
