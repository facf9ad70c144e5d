// changes_wanted(@change): matches the changes of the ask's review, with its status if it has one.
// The index is only used with a condition on position, which the caller adds.
MATCH (@change:Change) USING INDEX @change:Change(review, position)
WHERE @change.review = ask.review AND coalesce(@change.status = ask.status, true)
