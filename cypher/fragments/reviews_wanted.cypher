// reviews_wanted(@review): matches the reviews with the ask's proposer, status and source, where it has them.
// The index is only used with a condition on number, which the caller adds.
MATCH (@review:Review) USING INDEX @review:Review(universe, number)
WHERE @review.universe = ask.universe AND coalesce(@review.proposer = ask.proposer, true)
  AND coalesce(@review.status = ask.status, true) AND (ask.source IS NULL OR @review.source = ask.source)
